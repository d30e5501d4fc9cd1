import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { clamp } from "es-toolkit";
import type { Interval } from "@/lib/schemas/common";

/** Every test and interval is two-sided at 95%. */
export const ALPHA = 0.05;
export const Z = 1.959963984540054;

/** Scores on the 0–1 scale that are closer than this differ only by rounding. */
export const ROUNDING = 1e-9;
/** Summing equal values leaves less than this. */
const LEAST_VARIANCE = 1e-13;

/** `centre` ± `margin`, cut to the scale from `min` to 1. */
export function around(centre: number, margin: number, min = 0): Interval {
  return [clamp(centre - margin, min, 1), clamp(centre + margin, min, 1)];
}

export function tMargin(standardError: number, n: number, alpha = ALPHA): number {
  return tQuantile(1 - alpha / 2, n - 1) * standardError;
}

/** Wilson's interval (1927) for a share of `n` rows. */
export function wilson(share: number, n: number): Interval {
  if (n === 0) return [0, 1];
  const pull = Z ** 2 / n;
  const margin = Math.sqrt(pull * share * (1 - share) + pull ** 2 / 4) / (1 + pull);
  const [low, high] = around((share + pull / 2) / (1 + pull), margin);
  return [Math.min(low, share), Math.max(high, share)];
}

/**
 * The t interval for a mean of `n` values from 0 to 1. Wilson's stands in where the values are all equal, so that no
 * interval has zero width, and where they are all 0 or 1, since their mean is then a pass rate.
 */
export function meanInterval(mean: number, standardError: number, n: number): Interval {
  const variance = standardError ** 2 * (n - 1);
  const varies = variance > LEAST_VARIANCE;
  const onlyExtremes = Math.abs(variance - mean * (1 - mean)) < ROUNDING;
  return varies && !onlyExtremes ? around(mean, tMargin(standardError, n)) : wilson(clamp(mean, 0, 1), n);
}

/** The edge between `accepted` and `rejected` of the values that a test accepts. */
export function edgeOf(accepts: (value: number) => boolean, accepted: number, rejected: number): number {
  while (Math.abs(accepted - rejected) > ROUNDING) {
    const middle = (accepted + rejected) / 2;
    if (accepts(middle)) accepted = middle;
    else rejected = middle;
  }
  return accepted;
}
