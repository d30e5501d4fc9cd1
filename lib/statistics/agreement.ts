import { sum } from "es-toolkit";
import { covariance, variance } from "./moments";

/** A square table of counts, with the same labels down and across. */
type Table = readonly (readonly number[])[];

/** The share of a table that is off its diagonal, and the share that chance would put there. */
function disagreementIn(table: Table): { total: number; observed: number; byChance: number } {
  const total = sum(table.flat());
  const alike = sum(table.map((row, at) => row[at]));
  const alikeByChance = sum(table.map((row, at) => sum(row) * sum(table.map((other) => other[at]))));
  return { total, observed: 1 - alike / total, byChance: 1 - alikeByChance / total ** 2 };
}

/** Cohen's kappa from two raters' confusion table. Null when both only ever give the same label. */
export function cohenKappa(confusion: Table): number | null {
  const { observed, byChance } = disagreementIn(confusion);
  return byChance > 1e-12 ? 1 - observed / byChance : null;
}

/**
 * Krippendorff's alpha, nominal. An item with m labels adds 1 / (m − 1) to `coincidences` for each ordered pair of them.
 * Null when only one label occurs.
 */
export function krippendorffAlpha(coincidences: Table): number | null {
  const { total, observed, byChance } = disagreementIn(coincidences);
  return byChance > 1e-12 ? 1 - ((total - 1) / total) * (observed / byChance) : null;
}

/** Equal values share the mean of their ranks. */
function ranksOf(values: readonly number[]): number[] {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const ranks = new Map<number, number>();
  let below = 0;
  for (const [value, count] of [...counts].sort(([a], [b]) => a - b)) {
    ranks.set(value, below + (count + 1) / 2);
    below += count;
  }
  return values.map((value) => ranks.get(value)!);
}

/** Spearman's rank correlation. Null when either side never varies. */
export function spearman(a: readonly number[], b: readonly number[]): number | null {
  const [ranksA, ranksB] = [ranksOf(a), ranksOf(b)];
  const spread = Math.sqrt(variance(ranksA) * variance(ranksB));
  return spread > 0 ? covariance(ranksA, ranksB) / spread : null;
}
