import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./cn";

const TONES = {
  info: { icon: Info, box: "bg-subtle text-muted" },
  success: { icon: CircleCheck, box: "border-success/25 bg-success-soft text-success" },
  warning: { icon: TriangleAlert, box: "border-warning/25 bg-warning-soft text-warning" },
  danger: { icon: CircleAlert, box: "border-danger/25 bg-danger-soft text-danger" },
};

type Props = {
  tone?: keyof typeof TONES;
  title?: ReactNode;
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
};

export function Alert({ tone = "info", title, action, className, children }: Props): ReactNode {
  const { icon: Icon, box } = TONES[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={cn("flex flex-wrap items-start gap-2.5 rounded-lg border px-3 py-2.5", box, className)}
    >
      <Icon className="mt-0.5" />
      <div className="min-w-0 flex-1 basis-40 wrap-anywhere whitespace-pre-line text-ink">
        {title && <div className="font-medium">{title}</div>}
        {children}
      </div>
      {action && <div className="-my-1 self-center text-ink">{action}</div>}
    </div>
  );
}
