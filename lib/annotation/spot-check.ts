import { clamp, sumBy } from "es-toolkit";
import type { Value } from "@/lib/schemas/annotation-item";
import type { SpotCheck } from "@/lib/schemas/annotation-report";
import { cohenKappa, spearman } from "@/lib/statistics/agreement";
import { correctPassRate, LABELS_TO_CORRECT, type Passes } from "@/lib/statistics/correction";
import { wilson } from "@/lib/statistics/intervals";
import type { DimensionTally } from "@/lib/statistics/tally";
import { valuesIn } from "./agreement";
import { tableOf, type Cell } from "./counts";
import { gradeOf, type LabelledConfig } from "./criteria";

const MAX_TABLE = 20;

type Headline = Pick<SpotCheck, "labelled" | "agreement" | "passes" | "corrected">;
type Details = Pick<SpotCheck, "agreementInterval" | "kappa" | "spearman" | "confusion">;

function passesOf(config: LabelledConfig, cells: Cell[]): Passes {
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

/** Each cell holds the judge's value, then a person's. `judged` counts the judge's verdicts on the whole run. */
export function headlineOf(config: LabelledConfig, cells: Cell[], judged: DimensionTally): Headline {
  const labelled = sumBy(cells, ({ count }) => count);
  const passes = passesOf(config, cells);
  // A row is the unit: with repeats, the other results are worth only as much as the other rows.
  const { rows, sum } = judged.passes;
  const scored = rows - labelled;
  const passed = clamp(sum - passes.both - passes.judgeOnly, 0, scored);
  return {
    labelled,
    passes,
    agreement: labelled > 0 ? (passes.both + passes.neither) / labelled : null,
    corrected: labelled >= LABELS_TO_CORRECT ? correctPassRate(passes, { scored, passed }) : null,
  };
}

function inOrder(config: LabelledConfig, seen: Value[]): Value[] {
  if (config.type === "llm_numeric") return seen.toSorted((a, b) => Number(b) - Number(a));
  return [...config.passLabels, ...config.failLabels].filter((label) => seen.includes(label));
}

export function detailsOf(config: LabelledConfig, cells: Cell[], { labelled, agreement, passes }: Headline): Details {
  if (agreement === null) return { agreementInterval: null, kappa: null, spearman: null, confusion: null };
  const values = inOrder(config, valuesIn(cells));
  const column = (side: "first" | "second"): number[] =>
    cells.flatMap((cell) => Array<number>(cell.count).fill(Number(cell[side])));
  return {
    agreementInterval: wilson(agreement, labelled),
    kappa: cohenKappa([
      [passes.both, passes.judgeOnly],
      [passes.peopleOnly, passes.neither],
    ]),
    spearman: config.type === "llm_numeric" ? spearman(column("first"), column("second")) : null,
    confusion: values.length <= MAX_TABLE ? { values, counts: tableOf(cells, values) } : null,
  };
}
