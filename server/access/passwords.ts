import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";

// 32 MB and three passes: one of OWASP's recommended settings. A hash carries its own, so they can be raised.
const COST = [2 ** 15, 8, 3];
const KEY_BYTES = 32;

function derive(password: string, salt: string, [N, r, p]: number[]): Promise<Buffer> {
  return new Promise((resolve, reject) =>
    scrypt(password.normalize("NFKC"), salt, KEY_BYTES, { N, r, p, maxmem: 256 * N * r }, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  );
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString("hex");
  return ["scrypt", COST.join(), salt, (await derive(password, salt, COST)).toString("hex")].join("$");
}

/** Takes as long when there is no hash, so that the delay does not tell who has an account. */
export async function matchesPassword(password: string, hash: string | null | undefined): Promise<boolean> {
  if (!hash) return hashPassword(password).then(() => false);
  const [, cost, salt, key] = hash.split("$");
  return timingSafeEqual(await derive(password, salt, cost.split(",").map(Number)), Buffer.from(key, "hex"));
}
