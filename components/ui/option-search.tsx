"use client";

import { Check, Search } from "lucide-react";
import { useTranslations } from "next-intl";
import { Popover } from "radix-ui";
import {
  Children,
  isValidElement,
  useId,
  useState,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
} from "react";
import { cn } from "./cn";
import { OptionText, Tick, type Option } from "./option";

type ListProps<Value> = {
  options: readonly Option<Value>[];
  chosen: readonly unknown[];
  /** Stays open, and shows tick boxes. */
  several?: boolean;
  onPick: (value: Value) => void;
};

const STEPS: Partial<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

function textIn(node: ReactNode): string {
  return Children.toArray(node)
    .map((child) => (isValidElement<{ children?: ReactNode }>(child) ? textIn(child.props.children) : child))
    .join(" ");
}

function matches({ label, description }: Option<unknown>, search: string): boolean {
  const text = textIn([label, description]).toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** The focus stays in the search box, from which the arrow keys move through the options. */
function OptionList<Value>({ options, chosen, several, onPick }: ListProps<Value>): ReactNode {
  const t = useTranslations("common");
  const id = useId();
  const [search, setSearch] = useState("");
  const [pointed, setPointed] = useState<unknown>(several ? undefined : chosen[0]);
  const shown = options.filter((option) => matches(option, search));
  const enabled = shown.filter(({ disabled }) => !disabled);
  const active = enabled.find(({ value }) => value === pointed) ?? enabled.at(0);
  const idOf = (option: Option<Value>): string => `${id}-${option.value}`;

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    // An input method uses these keys to choose its characters.
    if (event.nativeEvent.isComposing || !active || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (!step) return onPick(active.value);
    const next = enabled.at((enabled.indexOf(active) + step) % enabled.length)!;
    setPointed(next.value);
    document.getElementById(idOf(next))?.scrollIntoView({ block: "nearest" });
  }

  return (
    <>
      <label className="-mx-1 mb-1 flex items-center gap-2 border-b px-3 pb-1">
        <Search className="text-muted" />
        <input
          type="search"
          aria-label={t("search")}
          aria-controls={id}
          aria-activedescendant={active && idOf(active)}
          placeholder={t("search")}
          autoComplete="off"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
          onKeyDown={onKeyDown}
          className="h-7 min-w-0 flex-1 outline-none placeholder:text-muted"
        />
      </label>
      {shown.length === 0 && (
        <p role="status" className="px-2 py-1.5 text-muted">
          {t(options.length === 0 ? "noOptions" : "noMatches")}
        </p>
      )}
      <div
        id={id}
        role={several ? "menu" : "listbox"}
        aria-label={t("options")}
        hidden={shown.length === 0}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onMouseDown={(event) => event.preventDefault()}
        className="overflow-y-auto"
      >
        {shown.map((option) => {
          const isChosen = chosen.includes(option.value);
          return (
            <div
              key={idOf(option)}
              id={idOf(option)}
              {...(several
                ? { role: "menuitemcheckbox", "aria-checked": isChosen }
                : { role: "option", "aria-selected": isChosen })}
              aria-disabled={option.disabled}
              data-disabled={option.disabled || undefined}
              data-highlighted={option === active || undefined}
              onPointerMove={() => option.disabled || setPointed(option.value)}
              onClick={() => option.disabled || onPick(option.value)}
              className="popup-item"
            >
              {several && <Tick checked={isChosen} />}
              <OptionText description={option.description}>{option.label}</OptionText>
              {!several && <Check className={cn("text-accent", !isChosen && "invisible")} />}
            </div>
          );
        })}
      </div>
    </>
  );
}

/** Options that may be many, under a search box. */
export function OptionSearch<Value>({
  trigger,
  onPick,
  ...list
}: ListProps<Value> & { trigger: ReactElement }): ReactNode {
  const t = useTranslations("common");
  const [open, setOpen] = useState(false);
  function pick(value: Value): void {
    onPick(value);
    if (!list.several) setOpen(false);
  }
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger
        asChild
        aria-haspopup={list.several ? "menu" : "listbox"}
        onKeyDown={({ key }) => key in STEPS && setOpen(true)}
      >
        {trigger}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          role="group"
          aria-label={t("options")}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          // A dialog that holds the control blocks scrolling outside itself.
          onWheel={(event) => event.stopPropagation()}
          onTouchMove={(event) => event.stopPropagation()}
          className="popup flex max-h-[min(24rem,var(--radix-popover-content-available-height))] w-(--radix-popover-trigger-width) min-w-64 flex-col"
        >
          <OptionList {...list} onPick={pick} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
