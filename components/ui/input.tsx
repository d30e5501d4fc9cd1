"use client";

import { Search } from "lucide-react";
import { useEffect, useEffectEvent, useState, type ComponentProps, type ReactNode } from "react";
import { cn } from "./cn";
import { useFieldControl } from "./field";

export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  return <input {...useFieldControl(props["aria-label"])} className={cn("control", className)} {...props} />;
}

/** Grows with its text where the browser can. */
export function Textarea({ className, rows = 3, ...props }: ComponentProps<"textarea">): ReactNode {
  return (
    <textarea
      {...useFieldControl(props["aria-label"])}
      dir="auto"
      rows={rows}
      style={{ minHeight: `calc(${rows}lh + 0.875rem)` }}
      className={cn("control field-sizing-content max-h-[60vh] py-1.5", className)}
      {...props}
    />
  );
}

type NumberProps = Omit<ComponentProps<"input">, "value" | "onChange"> & {
  value: number | null | undefined;
  /** Null when the box is empty. */
  onChange: (value: number | null) => void;
  unit?: string;
};

export function NumberInput({ value, onChange, unit, className, ...props }: NumberProps): ReactNode {
  return (
    <div className={cn("flex items-stretch", className)}>
      <Input
        type="number"
        step="any"
        className={cn(unit && "rounded-r-none")}
        value={value ?? ""}
        onChange={({ target }) => onChange(target.value === "" ? null : target.valueAsNumber)}
        // Scrolling the page past a focused box would change its number.
        onWheel={({ currentTarget }) => currentTarget.blur()}
        {...props}
      />
      {unit && (
        <span className="flex shrink-0 items-center rounded-r-md border border-l-0 border-line-strong bg-canvas px-2.5 text-muted">
          {unit}
        </span>
      )}
    </div>
  );
}

type SearchProps = { value: string; onChange: (value: string) => void; placeholder: string; className?: string };

/** Reports what was typed once typing pauses. */
export function SearchInput({ value, onChange, placeholder, className }: SearchProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const report = useEffectEvent((text: string) => {
    onChange(text);
    setTyped(null);
  });
  useEffect(() => {
    if (typed === null) return;
    const timer = setTimeout(() => report(typed), 250);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <div className={cn("relative w-full sm:w-64", className)}>
      <Search className="pointer-events-none absolute top-2 left-2.5 text-muted" />
      <Input
        type="search"
        aria-label={placeholder}
        placeholder={placeholder}
        maxLength={200}
        value={typed ?? value}
        onChange={({ target }) => setTyped(target.value)}
        className="pl-8"
      />
    </div>
  );
}
