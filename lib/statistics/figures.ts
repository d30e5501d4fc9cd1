// From a run's totals to the figures that people read.
import { clamp, sumBy } from "es-toolkit";
import type { Interval } from "@/lib/schemas/common";
import type { DimensionFigures } from "@/lib/schemas/task";
import { meanInterval } from "./intervals";
import { dimensionTally, overlapOf, readBucket, type Tally } from "./tally";

/** A dimension with its scale, and its weight in a composite score. */
export type Scaled = { id: string; min: number; max: number; weight?: number };

/** A weighted mean of normalised means, from 0 to 1. */
export type Estimate = { mean: number; standardError: number; rows: number; interval: Interval };

/** The covariance of two dimensions' means, which vary together only through the rows that both scored. */
function covarianceOfMeans(tally: Tally, a: string, b: string): number {
  const overlap = (own: string, other: string): ReturnType<typeof overlapOf> =>
    overlapOf(dimensionTally(tally, own), other);
  const [ownA, ownB, sharedA, sharedB] = [overlap(a, a), overlap(b, b), overlap(a, b), overlap(b, a)];
  if (ownA.rows < 2 || ownB.rows < 2) return 0;
  const [meanA, meanB] = [ownA.sum / ownA.rows, ownB.sum / ownB.rows];
  const products = sharedA.products - meanA * sharedB.sum - meanB * sharedA.sum + sharedA.rows * meanA * meanB;
  // What is left of equal values is rounding, not spread.
  if (Math.abs(products) < 1e-11 * sharedA.products) return 0;
  return products / Math.sqrt(ownA.rows * (ownA.rows - 1) * ownB.rows * (ownB.rows - 1));
}

/**
 * Null until every dimension has a score, since a mean of the others would be a different figure. Where each row is
 * scored on all of them, the interval is the t interval of the rows' own composites.
 */
export function estimateOf(tally: Tally, dimensions: Scaled[]): Estimate | null {
  const totalWeight = sumBy(dimensions, ({ weight = 1 }) => weight);
  const parts = dimensions
    .filter(({ weight }) => weight !== 0)
    .map(({ id, min, max, weight = 1 }) => ({
      id,
      min,
      factor: weight / (max - min),
      ...overlapOf(dimensionTally(tally, id), id),
    }));
  if (parts.length === 0 || parts.some(({ rows }) => rows === 0)) return null;

  const mean = clamp(sumBy(parts, ({ sum, rows, min, factor }) => (sum / rows - min) * factor) / totalWeight, 0, 1);
  const variance = sumBy(parts, (a) => sumBy(parts, (b) => a.factor * b.factor * covarianceOfMeans(tally, a.id, b.id)));
  const standardError = Math.sqrt(Math.max(0, variance)) / totalWeight;
  const rows = Math.min(...parts.map((part) => part.rows));
  return { mean, standardError, rows, interval: meanInterval(mean, standardError, rows) };
}

/** The composite score, from 0 to 100. */
export function scoreOf(tally: Tally, dimensions: Scaled[]): { score: number | null; scoreInterval: Interval | null } {
  const estimate = estimateOf(tally, dimensions);
  if (!estimate) return { score: null, scoreInterval: null };
  return { score: 100 * estimate.mean, scoreInterval: [100 * estimate.interval[0], 100 * estimate.interval[1]] };
}

function passRateOf({
  rows,
  sum,
  squares,
}: {
  rows: number;
  sum: number;
  squares: number;
}): [number, Interval] | [null, null] {
  if (rows === 0) return [null, null];
  const rate = clamp(sum / rows, 0, 1);
  const variance = rows > 1 ? Math.max(0, squares - sum * rate) / (rows - 1) : 0;
  return [rate, meanInterval(rate, Math.sqrt(variance / rows), rows)];
}

export function figuresOf(tally: Tally, { id, min, max }: Scaled): DimensionFigures {
  const dimension = dimensionTally(tally, id);
  const { scored, error: errors, blocked, skipped, passes, repeats, distribution } = dimension;
  const { rows, sum } = overlapOf(dimension, id);
  const interval = estimateOf(tally, [{ id, min, max }])?.interval;
  const [passRate, passRateInterval] = passRateOf(passes);
  const isRepeated = repeats.rows > 0 && scored > rows;
  return {
    dimensionId: id,
    scored,
    errors,
    blocked,
    skipped,
    pending: tally.ok - scored - errors - blocked - skipped,
    mean: rows > 0 ? clamp(sum / rows, min, max) : null,
    meanInterval: interval ? [min + interval[0] * (max - min), min + interval[1] * (max - min)] : null,
    passRate,
    passRateInterval,
    passAtK: isRepeated ? repeats.any / repeats.rows : null,
    passAllK: isRepeated ? repeats.all / repeats.rows : null,
    distribution: Object.entries(distribution)
      .filter(([, count]) => count > 0)
      .map(([bucket, count]) => ({ ...readBucket(bucket), count }))
      .sort((a, b) => (a.value ?? 0) - (b.value ?? 0)),
  };
}
