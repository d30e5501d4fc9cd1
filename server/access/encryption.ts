import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { attempt } from "es-toolkit";
import { runtime } from "@/server/runtime";

const CIPHER = "aes-256-gcm";

function key(secret: string): Buffer {
  return Buffer.from(hkdfSync("sha256", secret, "", "assay stored secrets", 32));
}

export function encrypt(text: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, key(runtime().secret), nonce);
  const sealed = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
  return [nonce, cipher.getAuthTag(), sealed].map((part) => part.toString("base64url")).join(".");
}

/** Null if it was encrypted under another secret, as in a restored backup, or has been changed. */
export function decrypt(stored: string, secret = runtime().secret): string | null {
  const [nonce, tag, sealed] = stored.split(".").map((part) => Buffer.from(part, "base64url"));
  const [, text] = attempt(() => {
    const decipher = createDecipheriv(CIPHER, key(secret), nonce, { authTagLength: 16 }).setAuthTag(tag);
    return Buffer.concat([decipher.update(sealed), decipher.final()]).toString();
  });
  return text;
}
