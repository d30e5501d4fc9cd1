"use client";

import { X } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState, type KeyboardEvent, type ReactNode, type Ref } from "react";
import { Badge } from "./badge";
import { useFieldControl } from "./field";

type Props = {
  value: readonly string[];
  onChange: (tags: string[]) => void;
  placeholder?: string;
  "aria-label"?: string;
  ref?: Ref<HTMLInputElement>;
};

/** Enter, or leaving the box, turns what was typed into a tag. */
export function TagInput({ value, onChange, placeholder, ref, "aria-label": label }: Props): ReactNode {
  const t = useTranslations("common");
  const [typed, setTyped] = useState("");

  function add(): void {
    if (typed.trim()) onChange([...value, typed.trim()]);
    setTyped("");
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Backspace" && !typed) onChange(value.slice(0, -1));
    if (event.key !== "Enter") return;
    event.preventDefault();
    add();
  }

  return (
    <div className="control flex flex-wrap items-center gap-1 py-1 -outline-offset-1 outline-accent has-aria-invalid:border-danger has-[input:focus]:outline-2">
      {value.map((tag, index) => (
        <Badge key={index} className="text-ink">
          {tag}
          <button
            type="button"
            aria-label={t("removeNamed", { name: tag })}
            onClick={() => onChange(value.toSpliced(index, 1))}
          >
            <X className="size-3" />
          </button>
        </Badge>
      ))}
      <input
        {...useFieldControl(label)}
        ref={ref}
        aria-label={label}
        value={typed}
        placeholder={placeholder ?? t("tagPlaceholder")}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={onKeyDown}
        onBlur={add}
        className="min-w-32 flex-1 outline-none placeholder:text-muted"
      />
    </div>
  );
}
