import type { ReactNode } from "react";

type Props = { title: string; className?: string; children: ReactNode };

/** A text with a small caption. */
export function Part({ title, className, children }: Props): ReactNode {
  return (
    <div className={className}>
      <div className="mb-0.5 text-xs font-medium text-muted">{title}</div>
      {children}
    </div>
  );
}
