import cronstrue from "cronstrue";
import "cronstrue/locales/zh_CN";
import { attempt } from "es-toolkit";
import { useLocale } from "next-intl";

/** A cron expression in words, or as it is where there are none for it. */
export function useCronText(): (cron: string) => string {
  const locale = useLocale() === "zh" ? "zh_CN" : "en";
  return (cron) =>
    attempt(() => cronstrue.toString(cron, { locale, verbose: true, use24HourTimeFormat: true }))[1] ?? cron;
}
