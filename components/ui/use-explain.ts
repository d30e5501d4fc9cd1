import { useTranslations } from "next-intl";
import { useCallback } from "react";
import { spellOut, type MessageKey, type MessageValues } from "@/lib/problem";

/** Puts a problem into the reader's language; other text stays as it is. */
export function useExplain(): (text: string) => string {
  const translate = useTranslations() as (key: MessageKey, values: MessageValues) => string;
  return useCallback((text) => spellOut(text, translate), [translate]);
}
