import { en } from "./en";
import { zh } from "./zh";

export type Messages = typeof en;

/** Typed as the English catalogue, so that a missing translation does not compile. */
export const MESSAGES: Record<"en" | "zh", Messages> = { en, zh };

export type Locale = keyof typeof MESSAGES;

declare module "use-intl" {
  interface AppConfig {
    Locale: Locale;
    Messages: Messages;
  }
}
