import type { TRPCError } from "@trpc/server";
import { createTranslator } from "use-intl/core";
import { z } from "zod";
import { MESSAGES, type Locale } from "@/lib/messages";
import { problem, spellOut, type MessageKey, type MessageValues } from "@/lib/problem";

/** Puts a problem into words; other text stays as it is. */
export function explain(text: string, locale: Locale = "en"): string {
  const translate = createTranslator({ locale, messages: MESSAGES[locale] });
  return spellOut(text, translate as (key: MessageKey, values: MessageValues) => string);
}

/** What a caller is told. The cause of an unexpected error stays in the log. */
export function explainError(error: TRPCError, locale: Locale): string {
  if (error.code === "INTERNAL_SERVER_ERROR") return explain(problem("problems.unexpected"), locale);
  if (!(error.cause instanceof z.core.$ZodError)) return explain(error.message, locale);
  return error.cause.issues
    .slice(0, 5)
    .map(({ path, message }) => [z.core.toDotPath(path), explain(message, locale)].filter(Boolean).join(": "))
    .join("\n");
}
