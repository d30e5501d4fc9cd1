"use client";

import { xor } from "es-toolkit";
import { Check, ChevronDown, ListFilter } from "lucide-react";
import { useTranslations } from "next-intl";
import { DropdownMenu, Select as Primitive } from "radix-ui";
import { useId, type ReactNode, type Ref } from "react";
import { Badge } from "./badge";
import { Button } from "./button";
import { cn } from "./cn";
import { useFieldControl } from "./field";
import { Menu } from "./menu";
import { OptionText, Tick, type Option } from "./option";
import { OptionSearch } from "./option-search";

type Choosing<Value> = {
  options: readonly Option<Value>[];
  placeholder?: string;
  disabled?: boolean;
  className?: string;
  "aria-label"?: string;
  ref?: Ref<HTMLButtonElement>;
};

const TRIGGER = "control flex items-center justify-between gap-2 text-left data-placeholder:text-muted";

type SelectProps<Value> = Choosing<Value> & { value: Value | null | undefined; onChange: (value: Value) => void };

export function Select<Value extends string | number | null>({
  value,
  onChange,
  options,
  placeholder,
  disabled,
  className,
  ref,
  "aria-label": label,
}: SelectProps<Value>): ReactNode {
  const t = useTranslations("common");
  const chosen = options.find((option) => option.value === value);
  // Radix takes only non-empty strings, so values travel as JSON; it reports "" by itself while options load.
  return (
    <Primitive.Root
      value={chosen ? JSON.stringify(value) : ""}
      onValueChange={(json) => json && onChange(JSON.parse(json))}
      disabled={disabled}
    >
      <Primitive.Trigger {...useFieldControl(label)} ref={ref} aria-label={label} className={cn(TRIGGER, className)}>
        <span className="truncate">
          <Primitive.Value placeholder={placeholder ?? t("choose")}>{chosen?.label}</Primitive.Value>
        </span>
        <ChevronDown className="text-muted" />
      </Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          position="popper"
          sideOffset={4}
          className="popup max-h-[min(24rem,var(--radix-select-content-available-height))] max-w-[min(40rem,95vw)] min-w-(--radix-select-trigger-width)"
        >
          <Primitive.Viewport>
            {options.length === 0 && <p className="px-2 py-1.5 text-muted">{t("noOptions")}</p>}
            {options.map((option) => (
              <Primitive.Item
                key={option.value}
                value={JSON.stringify(option.value)}
                disabled={option.disabled}
                className="popup-item"
              >
                <OptionText description={option.description}>
                  <Primitive.ItemText>{option.label}</Primitive.ItemText>
                </OptionText>
                <Check className={cn("text-accent", option !== chosen && "invisible")} />
              </Primitive.Item>
            ))}
          </Primitive.Viewport>
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

/** A Select for things that a team keeps adding to, such as datasets and models. */
export function SearchSelect<Value extends string | null>(props: SelectProps<Value>): ReactNode {
  const { value, onChange, options, placeholder, disabled, className, ref, "aria-label": label } = props;
  const t = useTranslations("common");
  const chosen = options.find((option) => option.value === value);
  const trigger = (
    <button
      {...useFieldControl(label)}
      ref={ref}
      aria-label={label}
      disabled={disabled}
      type="button"
      role="combobox"
      className={cn(TRIGGER, className)}
    >
      <span className={cn("truncate", !chosen && "text-muted")}>{chosen?.label ?? placeholder ?? t("choose")}</span>
      <ChevronDown className="text-muted" />
    </button>
  );
  return <OptionSearch trigger={trigger} options={options} chosen={[value]} onPick={onChange} />;
}

type Several<Value> = {
  value: readonly Value[];
  onChange: (value: Value[]) => void;
  options: readonly Option<Value>[];
};

export function MultiSelect<Value extends string>({
  placeholder,
  disabled,
  className,
  ref,
  "aria-label": label,
  ...items
}: Choosing<Value> & Several<Value>): ReactNode {
  const t = useTranslations("common");
  const id = useId();
  const control = { id, ...useFieldControl(label) };
  // A button has no value, so its name says what is chosen too.
  const labelledBy = `${control["aria-labelledby"] ?? control.id} ${id}-chosen`;
  const chosen = items.value.flatMap((value) => items.options.filter((option) => option.value === value));
  return (
    <OptionSearch
      several
      options={items.options}
      chosen={items.value}
      onPick={(value) => items.onChange(xor(items.value, [value]))}
      trigger={
        <button
          {...control}
          ref={ref}
          type="button"
          aria-label={label}
          aria-labelledby={labelledBy}
          disabled={disabled}
          className={cn(TRIGGER, "py-1", className)}
        >
          <span id={`${id}-chosen`} className="flex min-w-0 flex-wrap gap-1">
            {chosen.length === 0 && <span className="text-muted">{placeholder ?? t("choose")}</span>}
            {chosen.map((option) => (
              <Badge key={option.value} className="text-ink">
                {option.label}
              </Badge>
            ))}
          </span>
          <ChevronDown className="text-muted" />
        </button>
      }
    />
  );
}

/** A toolbar's filter: nothing ticked means everything. */
export function FilterMenu<Value extends string>({ label, ...items }: Several<Value> & { label: string }): ReactNode {
  const t = useTranslations("common");
  return (
    <Menu
      align="start"
      trigger={
        <Button icon={ListFilter}>
          {label}
          {items.value.length > 0 && <Badge tone="accent">{items.value.length}</Badge>}
        </Button>
      }
    >
      {items.options.map((option) => (
        <DropdownMenu.CheckboxItem
          key={option.value}
          checked={items.value.includes(option.value)}
          disabled={option.disabled}
          onCheckedChange={() => items.onChange(xor(items.value, [option.value]))}
          onSelect={(event) => event.preventDefault()}
          className="popup-item"
        >
          <Tick checked={items.value.includes(option.value)} />
          <OptionText description={option.description}>{option.label}</OptionText>
        </DropdownMenu.CheckboxItem>
      ))}
      {items.value.length > 0 && (
        <DropdownMenu.Item onSelect={() => items.onChange([])} className="popup-item text-muted">
          {t("clear")}
        </DropdownMenu.Item>
      )}
    </Menu>
  );
}
