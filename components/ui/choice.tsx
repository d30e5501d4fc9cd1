"use client";

import { Check } from "lucide-react";
import { Checkbox as CheckboxPrimitive, RadioGroup, Switch as SwitchPrimitive } from "radix-ui";
import { useId, type ReactNode } from "react";
import { cn } from "./cn";
import { useFieldControl } from "./field";
import type { Option } from "./option";

type ToggleProps = {
  checked: boolean | undefined;
  onChange: (checked: boolean) => void;
  label?: ReactNode;
  hint?: ReactNode;
  disabled?: boolean;
  className?: string;
  "aria-label"?: string;
};

function Labelled({
  id,
  label,
  hint,
  className,
  children,
}: Pick<ToggleProps, "label" | "hint" | "className"> & { id: string; children: ReactNode }): ReactNode {
  return (
    <div className={cn("relative flex items-start gap-2", className)}>
      <span className="flex h-5 items-center">{children}</span>
      {label && (
        <div className="min-w-0">
          <label htmlFor={id}>{label}</label>
          {hint && <div className="text-xs text-muted">{hint}</div>}
        </div>
      )}
    </div>
  );
}

export function Checkbox({ checked = false, onChange, disabled, "aria-label": name, ...text }: ToggleProps): ReactNode {
  const id = useId();
  return (
    <Labelled id={id} {...text}>
      <CheckboxPrimitive.Root
        id={id}
        aria-label={name}
        checked={checked}
        disabled={disabled}
        onCheckedChange={(state) => onChange(state === true)}
        className="grid size-4 place-items-center rounded border border-muted/70 bg-surface text-on-accent disabled:opacity-50 aria-checked:border-accent aria-checked:bg-accent"
      >
        <CheckboxPrimitive.Indicator>
          <Check className="size-3 stroke-3" />
        </CheckboxPrimitive.Indicator>
      </CheckboxPrimitive.Root>
    </Labelled>
  );
}

export function Switch({ checked = false, onChange, disabled, "aria-label": name, ...text }: ToggleProps): ReactNode {
  const id = useId();
  return (
    <Labelled id={id} {...text}>
      <SwitchPrimitive.Root
        id={id}
        aria-label={name}
        checked={checked}
        disabled={disabled}
        onCheckedChange={onChange}
        className="h-4.5 w-8 rounded-full bg-muted/60 p-0.5 disabled:opacity-50 aria-checked:bg-accent"
      >
        <SwitchPrimitive.Thumb className="block size-3.5 rounded-full bg-surface transition-transform data-[state=checked]:translate-x-3.5" />
      </SwitchPrimitive.Root>
    </Labelled>
  );
}

type GroupProps<Value> = {
  value: Value | null | undefined;
  onChange: (value: Value) => void;
  options: readonly Option<Value>[];
  disabled?: boolean;
  className?: string;
  "aria-label"?: string;
};

function Group<Value extends string>({
  value,
  onChange,
  options,
  disabled,
  className,
  "aria-label": label,
  children,
}: GroupProps<Value> & { children: (option: Option<Value>) => ReactNode }): ReactNode {
  return (
    <RadioGroup.Root
      {...useFieldControl(label)}
      aria-label={label}
      value={value ?? null}
      onValueChange={(next) => onChange(next as Value)}
      disabled={disabled}
      className={cn("relative", className)}
    >
      {options.map((option) => (
        <RadioGroup.Item key={option.value} value={option.value} disabled={option.disabled} asChild>
          {children(option)}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}

/** A choice between a few things that each need a sentence. */
export function RadioCards<Value extends string>({ className, ...props }: GroupProps<Value>): ReactNode {
  return (
    <Group className={cn("grid grid-cols-[repeat(auto-fit,minmax(11rem,1fr))] gap-2", className)} {...props}>
      {({ label, description }) => (
        <button className="group flex items-start gap-2 rounded-lg border border-line-strong p-3 text-left enabled:hover:border-muted disabled:opacity-60 aria-checked:border-accent! aria-checked:bg-accent-soft/50">
          <span className="mt-0.5 size-4 shrink-0 rounded-full border border-muted/70 bg-surface group-aria-checked:border-5 group-aria-checked:border-accent" />
          <span className="min-w-0">
            <span className="block font-medium">{label}</span>
            {description && <span className="mt-0.5 block text-xs text-muted">{description}</span>}
          </span>
        </button>
      )}
    </Group>
  );
}

export function SegmentedControl<Value extends string>({ className, ...props }: GroupProps<Value>): ReactNode {
  return (
    <Group className={cn("inline-flex w-fit max-w-full flex-wrap rounded-md bg-subtle p-0.5", className)} {...props}>
      {({ label }) => (
        <button className="flex h-7 items-center gap-1.5 rounded-sm px-2.5 font-medium whitespace-nowrap text-muted enabled:hover:text-ink disabled:opacity-50 aria-checked:bg-surface aria-checked:text-ink aria-checked:shadow-xs aria-checked:ring aria-checked:ring-line-strong">
          {label}
        </button>
      )}
    </Group>
  );
}
