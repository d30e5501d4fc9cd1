import { isEmpty } from "es-toolkit/compat";
import { decrypt, encrypt } from "@/server/access/encryption";

export type Credentials = { apiKey: string; headers: Record<string, string> };

/** Null where there is nothing to keep secret. */
export function seal(credentials: Credentials): string | null {
  return credentials.apiKey || !isEmpty(credentials.headers) ? encrypt(JSON.stringify(credentials)) : null;
}

/** Null where they were stored under another secret. */
export function unseal(encrypted: string | null): Credentials | null {
  if (encrypted === null) return { apiKey: "", headers: {} };
  return JSON.parse(decrypt(encrypted) ?? "null") as Credentials | null;
}

/** Often pasted along with the secret ones. An output that says "application/json" must stay as it is. */
const PLAIN_HEADER = /^(accept(-\w+)?|content-type|user-agent|(http-)?referer|x-title)$/i;

/** Takes secrets of at least `minLength` out of a text, also where an endpoint echoes them escaped or without "Bearer". */
export function redactor({ apiKey, headers }: Credentials, minLength: number): (text: string) => string {
  const secrets = Object.entries(headers).flatMap(([name, value]) => (PLAIN_HEADER.test(name) ? [] : value));
  const forms = [apiKey, ...secrets]
    .map((secret) => secret.replace(/^(bearer|basic|token) +/i, ""))
    .filter((secret) => secret.length >= minLength)
    .flatMap((secret) => [
      secret,
      JSON.stringify(secret).slice(1, -1),
      secret.replaceAll("/", "\\/"),
      encodeURIComponent(secret),
    ]);
  const longestFirst = [...new Set(forms)].sort((a, b) => b.length - a.length);
  return (text) => longestFirst.reduce((rest, secret) => rest.replaceAll(secret, "[hidden]"), text);
}
