"use client";

import { Info } from "lucide-react";
import { Popover, Tooltip as Primitive } from "radix-ui";
import { useTranslations } from "next-intl";
import type { ReactElement, ReactNode } from "react";

export function Tooltip({ content, children }: { content: ReactNode; children: ReactElement }): ReactNode {
  if (!content) return children;
  return (
    <Primitive.Root>
      {/* Focus that a closing dialog hands back after a click should not raise a tooltip. */}
      <Primitive.Trigger asChild onFocus={(event) => event.target.matches(":focus-visible") || event.preventDefault()}>
        {children}
      </Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          sideOffset={5}
          collisionPadding={8}
          className="z-50 max-w-xs rounded-md bg-ink px-2 py-1 text-xs wrap-anywhere text-surface"
        >
          {content}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

/** An explanation behind an ⓘ. It opens on a click, so it works on a touch screen too. */
export function Help({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslations("common");
  return (
    <Popover.Root>
      <Popover.Trigger
        aria-label={t("help")}
        className="-m-1 inline-flex rounded p-1 align-middle text-muted hover:text-ink"
      >
        <Info className="size-3.5" />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={t("help")}
          sideOffset={5}
          collisionPadding={8}
          className="popup max-w-sm p-3 leading-relaxed"
        >
          {children}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
