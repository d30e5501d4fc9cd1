import type { Locale } from "./messages";

export const LOCALE_COOKIE = "assay-locale";

/** The language that the reader has switched to, or else the first of their browser's that Assay has. */
export function localeOf(headers: Pick<Headers, "get">): Locale {
  const chosen = new RegExp(`(?:^|; )${LOCALE_COOKIE}=(en|zh)\\b`).exec(headers.get("cookie") ?? "");
  const accepted = /(?:^|, ?)(en|zh)\b/.exec(headers.get("accept-language")?.toLowerCase() ?? "");
  return ((chosen ?? accepted)?.[1] ?? "en") as Locale;
}
