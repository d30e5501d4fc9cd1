const BASE = "http://assay.invalid";

/** Where a link asks to go after signing in, as long as that is on this site. */
export function localPath(wanted: string): string {
  const url = URL.canParse(wanted, BASE) ? new URL(wanted, BASE) : null;
  // "/.//host" is on this site, but its path alone would not be.
  return url?.origin === BASE && !url.pathname.startsWith("//") && url.href.startsWith(BASE)
    ? url.pathname + url.search
    : "/";
}
