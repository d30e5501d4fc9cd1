import { clamp } from "es-toolkit";
import type { Interval } from "@/lib/schemas/common";
import { around, wilson, Z } from "./intervals";

/** With fewer labels than this the corrected pass rate is not shown. */
export const LABELS_TO_CORRECT = 30;

/** A random sample's results, counted by who passed them. */
export type Passes = { both: number; judgeOnly: number; peopleOnly: number; neither: number };

type Correction = {
  passRate: number;
  interval: Interval;
  /** How many labels people alone would need for each one here. Null where the judge always agrees with them. */
  labelWorth: number | null;
};

const varianceOf = (rate: number): number => rate * (1 - rate);

/**
 * The pass rate that people would give a whole run, by PPI++ (Angelopoulos, Duchi and Zrnic 2023). `rest` counts the
 * judge's verdicts on the results outside the sample.
 */
export function correctPassRate(sample: Passes, rest: { scored: number; passed: number }): Correction {
  const { both, judgeOnly, peopleOnly, neither } = sample;
  const n = both + judgeOnly + peopleOnly + neither;
  const [peopleRate, judgeRate] = [(both + peopleOnly) / n, (both + judgeOnly) / n];
  if (rest.scored === 0) return { passRate: peopleRate, interval: wilson(peopleRate, n), labelWorth: 1 };

  const all = n + rest.scored;
  const restRate = rest.passed / rest.scored;
  const judgeVariance = (varianceOf((rest.passed + both + judgeOnly) / all) * all) / (all - 1);
  const covariance = (both * neither - judgeOnly * peopleOnly) / n ** 2;
  const trust = covariance > 0 ? Math.min(1, covariance / ((1 + n / rest.scored) * judgeVariance)) : 0;
  const passRate = clamp(peopleRate + trust * (restRate - judgeRate), 0, 1);

  // One made-up disagreement each way: a small sample often holds none, and would then look far too sure.
  const residualMoment = (power: number): number =>
    (both * (1 - trust) ** power + (judgeOnly + 1) * (-trust) ** power + peopleOnly + 1) / (n + 2);
  const residualVariance = residualMoment(2) - residualMoment(1) ** 2;
  const standardError = Math.sqrt((trust ** 2 * varianceOf(restRate)) / rest.scored + residualVariance / n);

  const explained = trust > 0 ? covariance ** 2 / (varianceOf(peopleRate) * varianceOf(judgeRate)) : 0;
  return {
    passRate,
    interval: around(passRate, Z * standardError),
    labelWorth: judgeOnly + peopleOnly === 0 ? null : 1 / (1 - explained),
  };
}
