import type { ReactNode } from "react";

/** The mark is an estimate with its interval. */
export function Logo(): ReactNode {
  return (
    <span className="inline-flex items-center gap-2 text-base font-semibold tracking-tight">
      <svg viewBox="0 0 32 32" className="size-6" aria-hidden>
        <rect width="32" height="32" rx="8" className="fill-accent" />
        <path d="M8 11v10M24 11v10M8 16h16" strokeWidth="2.5" strokeLinecap="round" className="stroke-on-accent" />
        <circle cx="16" cy="16" r="4" className="fill-on-accent" />
      </svg>
      Assay
    </span>
  );
}
