import normalCdf from "@stdlib/stats-base-dists-normal-cdf";
import tCdf from "@stdlib/stats-base-dists-t-cdf";
import { mean } from "es-toolkit";
import type { Interval } from "@/lib/schemas/common";
import { ALPHA, around, edgeOf, ROUNDING, tMargin, Z } from "./intervals";
import { variance } from "./moments";

/** The normal quantile for an 80% chance of finding a difference that is there. */
const POWER = 0.8416;

export type Verdict = "better" | "worse" | "undecided";

/** A test of the rows' differences, candidate minus baseline, each from −1 to 1. There is at least one. */
export type Test = (differences: readonly number[]) => Tested;
export type Tested = { difference: number; interval: Interval; pValue: number; rowsNeeded: number | null };

export function signOf(difference: number): number {
  return Math.abs(difference) < ROUNDING ? 0 : Math.sign(difference);
}

export function verdictOf(difference: number, pValue: number): Verdict {
  return pValue >= ALPHA ? "undecided" : difference > 0 ? "better" : "worse";
}

/** Tango's score interval (1998) for paired proportions, and McNemar's test, which it inverts. */
function tango(won: number, lost: number, n: number): Pick<Tested, "interval" | "pValue"> {
  const accepts = (difference: number): boolean => {
    const linear = (2 * n - won + lost) * difference - won - lost;
    const spread = difference * (1 - difference);
    const likeliestLoss = (Math.sqrt(Math.max(0, linear ** 2 + 8 * n * lost * spread)) - linear) / (4 * n);
    return (won - lost - n * difference) ** 2 <= Z ** 2 * n * (2 * likeliestLoss + spread);
  };
  const observed = (won - lost) / n;
  return {
    interval: [edgeOf(accepts, observed, -1), edgeOf(accepts, observed, 1)],
    pValue: won === lost ? 1 : 2 * normalCdf(-Math.abs(won - lost) / Math.sqrt(won + lost), 0, 1),
  };
}

/** How many more rows would probably tell, if the difference is as observed. `z` is how strict the test is. */
export function rowsStillNeeded(differences: readonly number[], z = Z): number | null {
  const [difference, n] = [mean(differences), differences.length];
  if (signOf(difference) === 0) return null;
  const spread = variance(differences);
  const noise = spread > ROUNDING ** 2 ? (spread * n) / (n - 1) / difference ** 2 : 1;
  return Math.max(1, Math.ceil((z + POWER) ** 2 * noise) - n);
}

/** Tango's for rows that are won, lost or drawn whole, or that all differ alike; otherwise the paired t test. */
export const pairedTest: Test = (differences) => {
  const [difference, n] = [mean(differences), differences.length];
  const rowsNeeded = rowsStillNeeded(differences);
  const allEqual = differences.every((value) => signOf(value - difference) === 0);
  if (allEqual || differences.every((value) => signOf(value - Math.round(value)) === 0)) {
    const count = (sign: number): number => differences.filter((value) => signOf(value) === sign).length;
    const { interval, pValue } = tango(count(1), count(-1), n);
    const size = allEqual && signOf(difference) !== 0 ? Math.abs(difference) : 1;
    return { difference, interval: [interval[0] * size, interval[1] * size], pValue, rowsNeeded };
  }
  const standardError = Math.sqrt(variance(differences) / (n - 1));
  const pValue = 2 * tCdf(-Math.abs(difference) / standardError, n - 1);
  return { difference, interval: around(difference, tMargin(standardError, n), -1), pValue, rowsNeeded };
};

/** Holm's adjustment for asking several questions at once, in the order given. */
export function holm(pValues: readonly number[]): number[] {
  const adjusted = [...pValues];
  let highest = 0;
  for (const [rank, at] of [...pValues.keys()].sort((a, b) => pValues[a] - pValues[b]).entries()) {
    highest = Math.max(highest, Math.min(1, (pValues.length - rank) * pValues[at]));
    adjusted[at] = highest;
  }
  return adjusted;
}
