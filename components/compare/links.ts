export function compareHref(runs: { baseline?: string; candidate: string }): string {
  return `/compare?${new URLSearchParams(runs)}`;
}
