import tCdf from "@stdlib/stats-base-dists-t-cdf";
import type { Estimate } from "./figures";
import { ALPHA } from "./intervals";

type Totals = Pick<Estimate, "mean" | "standardError" | "rows">;

/**
 * Whether `pairedTest` is sure to find a lead on the same rows, however they pair up. Differences spread at most as
 * much as the two runs' spreads added; McNemar's test, which measures their spread from 0, adds the lead's own square.
 */
export function isSurelyAhead(ahead: Totals, behind: Totals, allowance: number): boolean {
  const lead = ahead.mean - behind.mean;
  const worstError = Math.sqrt((ahead.standardError + behind.standardError) ** 2 + lead ** 2 / ahead.rows);
  return ahead.rows > 1 && lead > 0 && 2 * tCdf(-lead / worstError, ahead.rows - 1) * allowance < ALPHA;
}
