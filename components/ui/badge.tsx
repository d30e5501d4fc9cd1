import { Check, X, type LucideIcon } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

const TONES = {
  neutral: "bg-subtle text-muted ring ring-line ring-inset",
  accent: "bg-accent-soft text-accent",
  success: "bg-success-soft text-success",
  warning: "bg-warning-soft text-warning",
  danger: "bg-danger-soft text-danger",
};
export type Tone = keyof typeof TONES;

export function Badge({
  tone = "neutral",
  icon: Icon,
  className,
  children,
  ...props
}: ComponentProps<"span"> & { tone?: Tone; icon?: LucideIcon }): ReactNode {
  return (
    <span
      className={cn(
        "relative inline-flex h-5 max-w-full shrink-0 items-center gap-1 overflow-hidden rounded-sm px-1.5 align-top text-xs font-medium whitespace-nowrap",
        TONES[tone],
        className,
      )}
      {...props}
    >
      {Icon && <Icon className="size-3 stroke-[2.5]" />}
      {children}
    </span>
  );
}

/** A tick or a cross, with the word "Pass" or "Fail", or with a score in its place. */
export function PassFail({ passed, children }: { passed: boolean; children?: ReactNode }): ReactNode {
  const t = useTranslations("common");
  return (
    <Badge tone={passed ? "success" : "danger"} icon={passed ? Check : X}>
      <span className={cn(children != null && "sr-only")}>{t(passed ? "pass" : "fail")}</span>
      {children}
    </Badge>
  );
}

export function Kbd({ className, ...props }: ComponentProps<"kbd">): ReactNode {
  return (
    <kbd
      className={cn(
        "inline-grid h-5 min-w-5 place-items-center rounded-sm border border-current/30 px-1 font-sans text-xs font-normal",
        className,
      )}
      {...props}
    />
  );
}
