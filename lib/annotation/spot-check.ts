import { clamp, sum, sumBy } from "es-toolkit";
import type { Value } from "@/lib/schemas/annotation-item";
import type { Findings, SpotCheck } from "@/lib/schemas/annotation-report";
import { cohenKappa, spearman } from "@/lib/statistics/agreement";
import { correctPassRate, LABELS_TO_CORRECT, type Passes } from "@/lib/statistics/correction";
import { wilson } from "@/lib/statistics/intervals";
import type { DimensionTally } from "@/lib/statistics/tally";
import { valuesIn } from "./agreement";
import { tableOf, type Cell } from "./counts";
import { gradeOf, type LabelledConfig } from "./criteria";

const MAX_TABLE = 20;

/** Each cell holds the judge's value, then a person's. */
export function passesOf(config: LabelledConfig, cells: Cell[]): Passes {
  const count = (judge: boolean, person: boolean): number =>
    sumBy(cells, ({ first, second, count }) =>
      gradeOf(config, first).passed === judge && gradeOf(config, second).passed === person ? count : 0,
    );
  return {
    both: count(true, true),
    judgeOnly: count(true, false),
    peopleOnly: count(false, true),
    neither: count(false, false),
  };
}

/** `passes` has one result for each labelled row. `judged` counts the judge's verdicts on the whole run. */
export function findingsOf(passes: Passes, judged: DimensionTally): Findings {
  const { both, judgeOnly, peopleOnly, neither } = passes;
  const labelled = sum(Object.values(passes));
  if (labelled === 0)
    return { labelled, passes, agreement: null, agreementInterval: null, kappa: null, corrected: null };
  // A row is the unit: with repeats, the other results are worth only as much as the other rows.
  const scored = Math.max(0, judged.passes.rows - labelled);
  const passed = clamp(judged.passes.sum - both - judgeOnly, 0, scored);
  const agreement = (both + neither) / labelled;
  return {
    labelled,
    passes,
    agreement,
    agreementInterval: wilson(agreement, labelled),
    kappa: cohenKappa([
      [both, judgeOnly],
      [peopleOnly, neither],
    ]),
    corrected: labelled >= LABELS_TO_CORRECT ? correctPassRate(passes, { scored, passed }) : null,
  };
}

function inOrder(config: LabelledConfig, seen: Value[]): Value[] {
  if (config.type === "llm_numeric") return seen.toSorted((a, b) => Number(b) - Number(a));
  return [...config.passLabels, ...config.failLabels].filter((label) => seen.includes(label));
}

/** What can be said only of labels on the judge's own scale. */
export function detailsOf(config: LabelledConfig, cells: Cell[]): Pick<SpotCheck, "spearman" | "confusion"> {
  if (cells.length === 0) return { spearman: null, confusion: null };
  const values = inOrder(config, valuesIn(cells));
  const column = (side: "first" | "second"): number[] =>
    cells.flatMap((cell) => Array<number>(cell.count).fill(Number(cell[side])));
  return {
    spearman: config.type === "llm_numeric" ? spearman(column("first"), column("second")) : null,
    confusion: values.length <= MAX_TABLE ? { values, counts: tableOf(cells, values) } : null,
  };
}
