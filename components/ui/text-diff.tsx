"use client";

import { diffArrays } from "diff";
import { useTranslations } from "next-intl";
import { useMemo, type ReactNode } from "react";
import { PlainText } from "./text";

const LONGEST_DIFF = 200_000;
/** A word, a run of spaces or one other character; each Chinese or Japanese character stands alone. */
const TOKEN = /(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}])+|\s+|./gsu;

const tokensOf = (text: string): string[] => text.match(TOKEN) ?? [];

/** What changed from one text to another: removed words struck through, added ones underlined. */
export function TextDiff({ before, after }: { before: string; after: string }): ReactNode {
  const t = useTranslations("common");
  const changes = useMemo(
    () =>
      before.length + after.length <= LONGEST_DIFF && diffArrays(tokensOf(before), tokensOf(after), { timeout: 200 }),
    [before, after],
  );
  if (!changes)
    return (
      <div className="flex flex-col gap-2">
        <p className="text-xs text-muted">{t("diffTooLong")}</p>
        <PlainText text={before} className="border-l-2 border-danger pl-3" />
        <PlainText text={after} className="border-l-2 border-success pl-3" />
      </div>
    );
  return (
    <div dir="auto" className="leading-relaxed wrap-anywhere whitespace-pre-wrap">
      {changes.map(({ added, removed, value }, index) => {
        const text = value.join("");
        if (added)
          return (
            <ins key={index} className="rounded-xs bg-success-soft text-success">
              {text}
            </ins>
          );
        if (removed)
          return (
            <del key={index} className="rounded-xs bg-danger-soft text-danger">
              {text}
            </del>
          );
        return text;
      })}
    </div>
  );
}
