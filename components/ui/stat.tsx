import { clamp } from "es-toolkit";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Interval } from "@/lib/schemas/common";
import { cn } from "./cn";

type StatProps = { label: ReactNode; value: ReactNode; hint?: ReactNode; className?: string };

export function Stat({ label, value, hint, className }: StatProps): ReactNode {
  return (
    <div className={cn("min-w-0 tabular-nums", className)}>
      <div className="text-xs text-muted">{label}</div>
      <div className="mt-0.5 text-xl font-semibold tracking-tight">{value}</div>
      {hint && <div className="mt-0.5 text-xs text-muted">{hint}</div>}
    </div>
  );
}

type TextProps = { interval: Interval | null | undefined; format: (value: number) => string };

/** A 95% interval, small, to stand beside its figure. */
export function IntervalText({ interval, format }: TextProps): ReactNode {
  const t = useTranslations("common");
  if (!interval) return null;
  return (
    <span title={t("interval")} className="relative text-xs font-normal tracking-normal whitespace-nowrap text-muted">
      <span className="sr-only">{t("interval")} </span>
      {t("range", { low: format(interval[0]), high: format(interval[1]) })}
    </span>
  );
}

type BarProps = {
  value: number;
  interval: Interval | null | undefined;
  domain?: Interval;
  color?: string;
  className?: string;
};

/** An estimate as a dot, on its interval. A scale that spans zero marks it. */
export function IntervalBar({ value, interval, domain: [min, max] = [0, 1], color, className }: BarProps): ReactNode {
  const at = (x: number): number => clamp((100 * (x - min)) / (max - min), 0, 100);
  const [low, high] = interval ?? [value, value];
  return (
    <div aria-hidden style={{ color }} className={cn("relative flex h-4 min-w-20 items-center text-accent", className)}>
      <div className="h-px w-full bg-line-strong" />
      {min < 0 && <div className="absolute h-full w-px bg-muted" style={{ left: `${at(0)}%` }} />}
      <div
        className="absolute h-1.5 rounded-full bg-current opacity-35"
        style={{ left: `${at(low)}%`, width: `${at(high) - at(low)}%` }}
      />
      <div className="absolute size-2 -translate-x-1/2 rounded-full bg-current" style={{ left: `${at(value)}%` }} />
    </div>
  );
}
