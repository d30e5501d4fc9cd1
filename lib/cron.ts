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
  // Quartz and cloud consoles write a step as "0/15", which Croner calls sloppy.
  const options = { timezone: timeZone, mode: "5-or-6-parts", sloppyRanges: true } as const;
  const [, times] = attempt(() => new Cron(cron, options).nextRuns(count, after));
  return times ?? [];
}

export function isTimeZone(timeZone: string): boolean {
  return attempt(() => new Intl.DateTimeFormat("en", { timeZone }))[0] === null;
}
