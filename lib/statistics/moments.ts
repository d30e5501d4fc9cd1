import { mean } from "es-toolkit";

/** With the divisor n. */
export function covariance(a: readonly number[], b: readonly number[]): number {
  const [meanA, meanB] = [mean(a), mean(b)];
  return a.reduce((total, value, at) => total + (value - meanA) * (b[at] - meanB), 0) / a.length;
}

/** With the divisor n. */
export function variance(values: readonly number[]): number {
  return covariance(values, values);
}
