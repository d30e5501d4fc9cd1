import { sumBy } from "es-toolkit";
import { covariance, variance } from "./moments";

function countsOf<Label>(labels: readonly Label[]): Map<Label, number> {
  const counts = new Map<Label, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return counts;
}

function unlikePairs<Label>(labels: readonly Label[]): number {
  return labels.length ** 2 - sumBy([...countsOf(labels).values()], (count) => count ** 2);
}

/** Krippendorff's alpha, nominal, from each item's labels. Null when the items with several hold only one label. */
export function krippendorffAlpha<Label>(items: readonly (readonly Label[])[]): number | null {
  const shared = items.filter((labels) => labels.length > 1);
  const all = shared.flat();
  const expected = unlikePairs(all);
  if (expected === 0) return null;
  const observed = sumBy(shared, (labels) => unlikePairs(labels) / (labels.length - 1));
  return 1 - ((all.length - 1) * observed) / expected;
}

/** Cohen's kappa for two raters' labels of the same items. Null when both only ever give the same one. */
export function cohenKappa<Label>(a: readonly Label[], b: readonly Label[]): number | null {
  const countsB = countsOf(b);
  const byChance = sumBy([...countsOf(a)], ([label, count]) => count * (countsB.get(label) ?? 0));
  const alike = a.filter((label, at) => label === b[at]).length;
  return byChance === a.length ** 2 ? null : (alike * a.length - byChance) / (a.length ** 2 - byChance);
}

/** Equal values share the mean of their ranks. */
function ranksOf(values: readonly number[]): number[] {
  const ranks = new Map<number, number>();
  let below = 0;
  for (const [value, count] of [...countsOf(values)].sort(([a], [b]) => a - b)) {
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
