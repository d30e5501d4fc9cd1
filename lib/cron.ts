import { Cron } from "croner";
import { attempt } from "es-toolkit";

/** The next times of a cron expression, with or without seconds, in a time zone. None if either is not valid. */
export function nextTimes(
  { cron, timeZone }: { cron: string; timeZone: string },
  count: number,
  after = new Date(),
): Date[] {
  // Croner would read text with a colon as a single date.
  if (cron.includes(":")) return [];
  const [, times] = attempt(() => new Cron(cron, { timezone: timeZone, mode: "5-or-6-parts" }).nextRuns(count, after));
  return times ?? [];
}

export function isTimeZone(timeZone: string): boolean {
  return attempt(() => new Intl.DateTimeFormat("en", { timeZone }))[0] === null;
}
