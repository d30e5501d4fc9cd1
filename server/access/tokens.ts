import { createHash, randomBytes } from "node:crypto";

export function newToken(): string {
  return randomBytes(24).toString("hex");
}

/** Tokens are random and long, so a fast hash is enough to keep them from whoever reads the database. */
export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}

export function newApiKey(): string {
  return `assay_${newToken()}`;
}

/** All that is stored of an API key. */
export function storedKey(name: string, apiKey: string): { name: string; hash: string; ending: string } {
  return { name, hash: hashToken(apiKey), ending: apiKey.slice(-4) };
}

export function daysFromNow(days: number): Date {
  return new Date(Date.now() + days * 86_400_000);
}
