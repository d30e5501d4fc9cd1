import { round } from "es-toolkit";
import { predecessorOf } from "@/lib/predecessor";
import type { Comparison } from "@/lib/schemas/comparison";
import type { Run, Task } from "@/lib/schemas/task";
import { withQuery, type Api } from "./api";
import { counted } from "./reports/format";
import type { Evaluation } from "./schema";

/** "unknown": there is no figure to hold it to. */
type Finding = { status: "passed" | "failed" | "unknown"; message: string };
export type Gate = Finding & { run: string; name: string; comparison?: Comparison };

/** A mean of means can miss an exact 0.8 in its last binary digit. */
const ROUNDING = 1e-9;

function atLeast(figure: number | null, least: number, unit = ""): Finding {
  if (figure === null) return { status: "unknown", message: "Nothing was scored." };
  if (figure >= least - ROUNDING)
    return { status: "passed", message: `${round(figure, 2)}${unit} is at least ${round(least, 8)}${unit}.` };
  const digits = [2, 4, 6, 8].find((count) => round(figure, count) < round(least, 8)) ?? 10;
  return { status: "failed", message: `${round(figure, digits)}${unit} is below ${round(least, 8)}${unit}.` };
}

function noDrop({ overall, dimensions, leftOut, shared, baseline }: Comparison): Finding {
  const { difference, interval, verdict, paired } = overall;
  const regraded = dimensions.find(({ sameGrading }) => !sameGrading);
  if (regraded) return { status: "unknown", message: `"${regraded.name}" has changed since the baseline was graded.` };
  if (difference === null || !interval) {
    const cause = shared === 0 ? "question" : dimensions.length === 0 ? "dimension" : "scored row";
    return { status: "unknown", message: `It shares no ${cause} with the baseline.` };
  }
  const [change, low, high] = [difference, ...interval].map(
    (share) => (share > 0 ? "+" : "") + (100 * share).toFixed(1),
  );
  const words = { worse: "Worse than", better: "Better than", undecided: "Cannot be told from" }[verdict];
  const uncompared = [...new Set(leftOut.map(({ name }) => name))].join(", ");
  return {
    status: verdict === "worse" ? "failed" : "passed",
    message:
      `${words} ${baseline.name} in "${baseline.task.name}": ${change} points (${low} to ${high}) on ${counted(paired, "row")}.` +
      (uncompared && ` Not compared: ${uncompared}.`),
  };
}

async function againstBaseline(api: Api, run: Run, task: Task, baseline: Task): Promise<Omit<Gate, "run" | "name">> {
  const earlier = baseline.runs.length === 1 ? baseline.runs[0] : predecessorOf(run, task, baseline);
  if (!earlier) return { status: "unknown", message: "The baseline has no run of this name." };
  const comparison = await api.get<Comparison>(withQuery("/compare", { baseline: earlier.id, candidate: run.id }));
  return { ...noDrop(comparison), comparison };
}

/** Every gate applies to every run. A task's dimensions are in the order of the file's. */
export async function checkGates(api: Api, evaluation: Evaluation, task: Task, baseline: Task | null): Promise<Gate[]> {
  const gates: Gate[] = [];
  for (const run of task.runs) {
    const add = (name: string, finding: Finding): number => gates.push({ run: run.name, name, ...finding });
    if (task.status !== "FINISH") {
      add("Task", { status: "unknown", message: task.failureReason ?? "It was terminated." });
      continue;
    }
    for (const [place, { minPassRate }] of evaluation.dimensions.entries()) {
      const { id, name } = task.dimensions[place];
      const { passRate } = run.dimensions.find(({ dimensionId }) => dimensionId === id)!;
      if (minPassRate !== undefined)
        add(`${name} pass rate`, atLeast(passRate && 100 * passRate, 100 * minPassRate, "%"));
    }
    if (evaluation.minScore !== undefined) add("Score", atLeast(run.score, evaluation.minScore));
    if (baseline) add("No drop", await againstBaseline(api, run, task, baseline));
  }
  return gates;
}

export function exitCodeOf(gates: Gate[]): 0 | 1 | 2 {
  if (gates.some(({ status }) => status === "failed")) return 1;
  return gates.some(({ status }) => status === "unknown") ? 2 : 0;
}
