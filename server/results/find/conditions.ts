import type { ResultFilter } from "@/lib/schemas/result";
import { found, invalid } from "@/server/api/refusals";
import type { LoadedDimension as Dimension } from "@/server/tasks/load";
import { rowsToSift } from "../pace";
import { presenceOf, resultCount, type RunSource, type TaskSource } from "../source";
import { resultsOf, scoresOf, type Bind, type Selection } from "../spans";
import type { Band } from "./score-index";
import { withMetadata, withText } from "./text-conditions";

/** A result meets it when it, its row or a score of it is in any of the selections; if negated, in none. */
type Condition = { anyOf: Selection[]; negated?: boolean };

/** A filter, as it applies to one run. */
export type Sieve = {
  run: RunSource;
  conditions: Condition[];
  /** Every hit has a score in one of these. Null when the filter says nothing about scores. */
  bands: Band[] | null;
  /** Where the hits lie on the dimension that sorts them. */
  sortedBand: Band;
  /** How many rows make a short statement. */
  step: number;
};

export function dimensionsIn(task: TaskSource, { dimensionId }: ResultFilter): Dimension[] {
  if (dimensionId === undefined) return task.dimensions;
  const named = task.dimensions.find((dimension) => dimension.dimensionId === dimensionId);
  return [found(named, "dimension")];
}

export function sortedDimension(task: TaskSource, filter: ResultFilter): Dimension {
  return dimensionsIn(task, filter)[0];
}

/** The values that a wanted score can have. They only narrow the search: the conditions decide. */
function boundsOf({ config, min, max }: Dimension, filter: ResultFilter): Pick<Band, "low" | "high"> {
  const isFailLabel = "failLabels" in config && config.failLabels.some((label) => label === filter.label);
  const passed = isFailLabel ? false : filter.passed;
  const [highestFail, lowestPass] =
    "threshold" in config ? [config.threshold * (1 - Number.EPSILON), config.threshold - 1e-6] : [0, 1];
  return {
    low: Math.max(filter.minScore ?? min, passed === true ? lowestPass : min),
    high: Math.min(filter.maxScore ?? max, passed === false ? highestFail : max),
  };
}

function scoreTests({ passed, minScore, maxScore, label }: ResultFilter): ((bind: Bind) => string)[] {
  // "+ 0" keeps the planner off the index on value, which is not in order of position.
  const tests = { "passed =": passed, "value + 0 >=": minScore, "value + 0 <=": maxScore, "label =": label };
  return Object.entries(tests)
    .filter(([, value]) => value !== undefined)
    .map(
      ([test, value]) =>
        (bind) =>
          `${test} ${bind(value)}`,
    );
}

/** The totals tell where there is nothing to look for. */
function mayMatch(run: RunSource, { dimensionId }: Dimension, { passed, label }: ResultFilter): boolean {
  const has = presenceOf(run, dimensionId);
  if (label !== undefined && !has.labels.includes(label)) return false;
  return passed === undefined ? has.scored : passed ? has.passed : has.failed;
}

function withErrors(run: RunSource, dimensions: Dimension[]): Selection[] {
  const failed = (): string => "status IN ('error', 'blocked')";
  const inScores = dimensions
    .filter(({ dimensionId }) => presenceOf(run, dimensionId).errors)
    .map(({ dimensionId }) => scoresOf(run.id, dimensionId, failed));
  return run.tally.ok < resultCount(run) ? [resultsOf(run.id, failed), ...inScores] : inScores;
}

function sieveOf(task: TaskSource, run: RunSource, filter: ResultFilter): Sieve {
  const dimensions = dimensionsIn(task, filter);
  const bandOf = (dimension: Dimension, by: ResultFilter): Band => ({
    runId: run.id,
    dimensionId: dimension.id,
    ...boundsOf(dimension, by),
  });
  const tests = scoreTests(filter);
  const candidates = dimensions.filter((dimension) => mayMatch(run, dimension, filter));
  const conditions: Condition[] = [];

  if (tests.length > 0) {
    const where = (bind: Bind): string => tests.map((test) => test(bind)).join(" AND ");
    conditions.push({ anyOf: candidates.map(({ dimensionId }) => scoresOf(run.id, dimensionId, where)) });
  }
  if (filter.passed && dimensions.length > 1) {
    for (const { dimensionId } of dimensions)
      conditions.push({ anyOf: [scoresOf(run.id, dimensionId, () => "passed OR status = 'skipped'")] });
  }
  if (filter.error !== undefined) conditions.push({ anyOf: withErrors(run, dimensions), negated: !filter.error });
  // A sample has few results among many rows: find them before reading any text.
  if (conditions.length === 0 && resultCount(run) < run.end / 8) conditions.push({ anyOf: [resultsOf(run.id)] });
  if (filter.metadataKey) conditions.push({ anyOf: withMetadata(run, filter) });
  if (filter.search) conditions.push({ anyOf: withText(run, filter.search) });

  return {
    run,
    conditions,
    step: rowsToSift(task, run, !!(filter.search || filter.metadataKey)),
    bands: tests.length > 0 ? candidates.map((dimension) => bandOf(dimension, filter)) : null,
    sortedBand: bandOf(dimensions[0], dimensions.length === 1 ? filter : { sort: filter.sort }),
  };
}

/** A sieve for each of the runs that may have a hit. */
export function sievesOf(task: TaskSource, runs: RunSource[], filter: ResultFilter): Sieve[] {
  if (filter.metadataValue && !filter.metadataKey) throw invalid("results.problems.valueWithoutKey");
  return runs
    .map((run) => sieveOf(task, run, filter))
    .filter(({ conditions }) => conditions.every(({ anyOf, negated }) => negated || anyOf.length > 0));
}
