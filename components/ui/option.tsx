import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./cn";

export type Option<Value> = {
  value: Value;
  label: ReactNode;
  /** A second line: what it is, or why it is disabled. */
  description?: ReactNode;
  disabled?: boolean;
};

export function OptionText({ description, children }: { description: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0 flex-1 wrap-anywhere">
      {children}
      {description && <div className="text-xs text-muted">{description}</div>}
    </div>
  );
}

export function Tick({ checked }: { checked: boolean }): ReactNode {
  return (
    <span
      className={cn(
        "grid size-4 shrink-0 place-items-center rounded border text-on-accent",
        checked ? "border-accent bg-accent" : "border-line-strong",
      )}
    >
      {checked && <Check className="size-3 stroke-3" />}
    </span>
  );
}
