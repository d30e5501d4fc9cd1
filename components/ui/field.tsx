"use client";

import { useTranslations } from "next-intl";
import { createContext, use, useId, type ReactNode } from "react";
import { cn } from "./cn";

type ControlProps = { id?: string; "aria-labelledby"?: string; "aria-describedby"?: string; "aria-invalid"?: true };

export const FieldContext = createContext<ControlProps>({});

/** What ties a control to the Field around it. A control with a label of its own stands apart. */
export function useFieldControl(ownLabel?: string): ControlProps {
  const control = use(FieldContext);
  return ownLabel ? {} : control;
}

export type FieldProps = {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  optional?: boolean;
  counter?: { length: number; max: number };
  /** Sits at the end of the label's line. */
  action?: ReactNode;
  className?: string;
};

export function Field({
  label,
  hint,
  error,
  optional,
  counter,
  action,
  className,
  children,
}: FieldProps & { children: ReactNode }): ReactNode {
  const t = useTranslations("common");
  const id = useId();
  const control: ControlProps = {
    id,
    "aria-labelledby": `${id}-label`,
    "aria-describedby": error || hint ? `${id}-note` : undefined,
    "aria-invalid": error ? true : undefined,
  };
  return (
    <div className={cn("flex min-w-0 flex-col gap-1.5", className)}>
      <div className="flex items-center gap-2">
        <label id={`${id}-label`} htmlFor={id} className="font-medium">
          {label}
        </label>
        {optional && <span className="text-xs text-muted">{t("optional")}</span>}
        <span className="ml-auto flex items-center gap-2">
          {action}
          {counter && (
            <span className={cn("text-xs tabular-nums", counter.length > counter.max ? "text-danger" : "text-muted")}>
              {t("counter", counter)}
            </span>
          )}
        </span>
      </div>
      <FieldContext value={control}>{children}</FieldContext>
      {(error || hint) && (
        <div
          id={`${id}-note`}
          role={error ? "alert" : undefined}
          className={cn("text-xs", error ? "text-danger" : "text-muted")}
        >
          {error || hint}
        </div>
      )}
    </div>
  );
}
