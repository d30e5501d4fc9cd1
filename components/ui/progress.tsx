import { clamp } from "es-toolkit";
import type { ReactNode } from "react";
import { cn } from "./cn";

type Props = { value: number; max?: number; label: string; className?: string };

export function Progress({ value, max = 1, label, className }: Props): ReactNode {
  const percent = max > 0 ? clamp((100 * value) / max, 0, 100) : 0;
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={Math.floor(percent)}
      className={cn("h-1.5 overflow-hidden rounded-full bg-line text-accent", className)}
    >
      <div
        className="h-full rounded-full bg-current transition-[width] duration-500"
        style={{ width: `${percent}%` }}
      />
    </div>
  );
}
