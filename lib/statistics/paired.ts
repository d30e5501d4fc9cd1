import normalCdf from "@stdlib/stats-base-dists-normal-cdf";
import normalQuantile from "@stdlib/stats-base-dists-normal-quantile";
import tCdf from "@stdlib/stats-base-dists-t-cdf";
import { mean } from "es-toolkit";
import type { Interval } from "@/lib/schemas/common";
import { ALPHA, around, edgeOf, ROUNDING, tMargin } from "./intervals";
import { variance } from "./moments";

/** The normal quantile for an 80% chance of finding a difference that is there. */
const POWER = 0.8416;

export type Verdict = "better" | "worse" | "undecided";

/**
 * A test of the rows' differences, candidate minus baseline, each from −1 to 1; there is at least one. Where several
 * questions are asked at once, the p-value is multiplied by `allowance`, and the interval widened to agree with it.
 */
export type Test = (differences: readonly number[], allowance?: number) => Tested;
type Tested = { difference: number; interval: Interval; pValue: number; rowsNeeded: number | null };

export function signOf(difference: number): number {
  return Math.abs(difference) < ROUNDING ? 0 : Math.sign(difference);
}

export function countSigns(differences: readonly number[], sign: number): number {
  return differences.reduce((count, difference) => count + Number(signOf(difference) === sign), 0);
}

export function verdictOf(difference: number, pValue: number): Verdict {
  return pValue >= ALPHA ? "undecided" : difference > 0 ? "better" : "worse";
}

/** Tango's score interval (1998) for paired proportions, and McNemar's test, which it inverts. */
function tango(won: number, lost: number, n: number, z: number): Pick<Tested, "interval" | "pValue"> {
  const accepts = (difference: number): boolean => {
    const linear = (2 * n - won + lost) * difference - won - lost;
    const spread = difference * (1 - difference);
    const likeliestLoss = (Math.sqrt(Math.max(0, linear ** 2 + 8 * n * lost * spread)) - linear) / (4 * n);
    return (won - lost - n * difference) ** 2 <= z ** 2 * n * (2 * likeliestLoss + spread);
  };
  const observed = (won - lost) / n;
  return {
    interval: [edgeOf(accepts, observed, -1), edgeOf(accepts, observed, 1)],
    pValue: won === lost ? 1 : 2 * normalCdf(-Math.abs(won - lost) / Math.sqrt(won + lost), 0, 1),
  };
}

/** How many more rows would probably tell, if the difference is as observed. `z` is how strict the test is. */
export function rowsStillNeeded(differences: readonly number[], z: number): number | null {
  const [difference, n] = [mean(differences), differences.length];
  if (signOf(difference) === 0) return null;
  const spread = variance(differences);
  const noise = spread > ROUNDING ** 2 ? (spread * n) / (n - 1) / difference ** 2 : 1;
  return Math.max(1, Math.ceil((z + POWER) ** 2 * noise) - n);
}

/** Tango's for rows that are won, lost or drawn whole, or that all differ alike; otherwise the paired t test. */
export const pairedTest: Test = (differences, allowance = 1) => {
  const [difference, n] = [mean(differences), differences.length];
  const z = -normalQuantile(ALPHA / allowance / 2, 0, 1);
  const tested = (interval: Interval, pValue: number): Tested => ({
    difference,
    interval,
    pValue: Math.min(1, pValue * allowance),
    rowsNeeded: rowsStillNeeded(differences, z),
  });

  const allEqual = differences.every((value) => signOf(value - difference) === 0);
  if (allEqual || differences.every((value) => signOf(value - Math.round(value)) === 0)) {
    const { interval, pValue } = tango(countSigns(differences, 1), countSigns(differences, -1), n, z);
    const size = allEqual && signOf(difference) !== 0 ? Math.abs(difference) : 1;
    return tested([interval[0] * size, interval[1] * size], pValue);
  }
  const standardError = Math.sqrt(variance(differences) / (n - 1));
  const margin = tMargin(standardError, n, ALPHA / allowance);
  return tested(around(difference, margin, -1), 2 * tCdf(-Math.abs(difference) / standardError, n - 1));
};

/** What Holm's method multiplies each p-value by, in the order given. */
export function holmAllowances(pValues: readonly number[]): number[] {
  const allowances = [...pValues];
  let highest = 0;
  for (const [rank, at] of [...pValues.keys()].sort((a, b) => pValues[a] - pValues[b]).entries()) {
    allowances[at] = Math.max(pValues.length - rank, highest && highest / pValues[at]);
    highest = allowances[at] * pValues[at];
  }
  return allowances;
}
