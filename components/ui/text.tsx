"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { shorten } from "@/lib/text";
import { Button } from "./button";
import { cn } from "./cn";

const FIRST_PART = 20_000;

/** Text exactly as it is. A very long one shows its beginning until more is asked for. */
export function PlainText({ text, mono, className }: { text: string; mono?: boolean; className?: string }): ReactNode {
  const t = useTranslations("common");
  const [length, setLength] = useState(FIRST_PART);
  const shown = shorten(text, length);
  if (!text) return <span className="text-muted italic">{t("emptyText")}</span>;
  return (
    <div className={className}>
      <div dir="auto" className={cn("leading-relaxed wrap-anywhere whitespace-pre-wrap", mono && "font-mono text-xs")}>
        {shown}
      </div>
      {shown !== text && (
        <Button size="sm" className="mt-2" onClick={() => setLength(length * 4)}>
          {t("showMore")}
        </Button>
      )}
    </div>
  );
}
