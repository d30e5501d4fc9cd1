import { clamp, mean, sum } from "es-toolkit";
import type { Interval } from "@/lib/schemas/common";
import { around, wilson, Z } from "./intervals";
import { covariance, variance } from "./moments";

/** With fewer labels than this the corrected pass rate is not shown. */
export const LABELS_TO_CORRECT = 30;

export type Correction = {
  passRate: number;
  interval: Interval;
  /** How many labels people alone would need for each one here. Null where the judge always agrees with them. */
  labelWorth: number | null;
};

/**
 * The pass rate that people would give a whole run, by PPI++ (Angelopoulos, Duchi and Zrnic 2023). `people` and `judge`
 * are their verdicts on a random sample; `rest` counts the judge's on the results outside it.
 */
export function correctPassRate(
  people: readonly boolean[],
  judge: readonly boolean[],
  rest: { scored: number; passed: number },
): Correction {
  const [y, f] = [people.map(Number), judge.map(Number)];
  const n = y.length;
  if (rest.scored === 0) return { passRate: mean(y), interval: wilson(mean(y), n), labelWorth: 1 };

  const all = n + rest.scored;
  const [restRate, overallRate] = [rest.passed / rest.scored, (rest.passed + sum(f)) / all];
  const judgeVariance = (overallRate * (1 - overallRate) * all) / (all - 1);
  const trust = judgeVariance > 0 ? clamp(covariance(y, f) / ((1 + n / rest.scored) * judgeVariance), 0, 1) : 0;
  const passRate = clamp(mean(y) + trust * (restRate - mean(f)), 0, 1);

  // One made-up disagreement each way: a small sample often holds none, and would then look far too sure.
  const residuals = [...y.map((verdict, at) => verdict - trust * f[at]), 1, -trust];
  const squaredError = (trust ** 2 * restRate * (1 - restRate)) / rest.scored + variance(residuals) / n;
  const explained = trust > 0 ? covariance(y, f) ** 2 / (variance(y) * variance(f)) : 0;
  return {
    passRate,
    interval: around(passRate, Z * Math.sqrt(squaredError)),
    labelWorth: y.every((verdict, at) => verdict === f[at]) ? null : 1 / (1 - explained),
  };
}
