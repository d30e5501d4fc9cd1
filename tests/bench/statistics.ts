// Seeded simulations of the statistical methods: npx tsx tests/bench/statistics.ts [LABELS.jsonl]
// Each line of the optional file holds a person's verdict and judges': {"human": 1, "judges": {"gpt-4": 0}}.
import { readFileSync } from "node:fs";
import { mean, median, range } from "es-toolkit";
import { advanceRace, bettingTest, startRace, winnerOf } from "@/lib/statistics/betting";
import { correctPassRate } from "@/lib/statistics/correction";
import { ALPHA, meanInterval, wilson } from "@/lib/statistics/intervals";
import { variance } from "@/lib/statistics/moments";
import { pairedTest } from "@/lib/statistics/paired";
import { drawDifferences, seededRandom } from "../support/random";

const SIZES = [30, 200, 2000];
const RATES = [0.5, 0.9];
const TRIALS = 4000;
const UNLABELLED = 5000;

const random = seededRandom(20_240_607);
const draw = (rate) => Number(random() < rate);
const times = (count, make) => Array.from({ length: count }, make);
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const shareOf = (trial, trials = TRIALS) => mean(times(trials, () => Number(trial())));
const covers = ([low, high], truth) => low <= truth && truth <= high;
const intervalOf = (values) =>
  meanInterval(mean(values), Math.sqrt(variance(values) / (values.length - 1)), values.length);

function printTable(title, header, rows) {
  console.log(`\n${title}\n`);
  for (const cells of [header, header.map(() => "---"), ...rows]) console.log(`| ${cells.join(" | ")} |`);
}

/** Counts pairs of [person's verdict, judge's verdict]. */
function passesOf(pairs) {
  const count = (person, judge) => pairs.filter((pair) => pair[0] === person && pair[1] === judge).length;
  return { both: count(1, 1), judgeOnly: count(0, 1), peopleOnly: count(1, 0), neither: count(0, 0) };
}

function correctedCovers(accuracy) {
  return (rows, rate) => {
    const sample = times(rows, () => draw(rate)).map((person) => [person, draw(person ? accuracy : 1 - accuracy)]);
    const judgeRate = rate * accuracy + (1 - rate) * (1 - accuracy);
    let passed = 0;
    for (let row = 0; row < UNLABELLED; row += 1) passed += draw(judgeRate);
    return covers(correctPassRate(passesOf(sample), { scored: UNLABELLED, passed }).interval, rate);
  };
}

/** A judge's score from 0 to 5, normalised. */
const judged = (rate) => mean(times(5, () => draw(rate)));
/** Five repeats, which on half of the rows all come out alike. */
const repeated = (rate) => (draw(0.5) ? draw(rate) : judged(rate));
/** The candidate passes at `rate` and the baseline five points less often, independently. */
const passDifferences = (rows, rate) => times(rows, () => draw(rate) - draw(rate - 0.05));

const INTERVALS = {
  "Pass rate": (rows, rate) => covers(wilson(mean(times(rows, () => draw(rate))), rows), rate),
  "Score, one pass-or-fail dimension": (rows, rate) => covers(intervalOf(times(rows, () => draw(rate))), rate),
  "Score, a judge's 0–5": (rows, rate) => covers(intervalOf(times(rows, () => judged(rate))), rate),
  "Pass rate with 5 repeats": (rows, rate) => covers(intervalOf(times(rows, () => repeated(rate))), rate),
  "Difference, pass or fail": (rows, rate) => covers(pairedTest(passDifferences(rows, rate)).interval, 0.05),
  "Difference, a judge's 0–5": (rows, rate) =>
    covers(pairedTest(times(rows, () => judged(rate) - judged(rate - 0.05))).interval, 0.05),
  "Difference, stop when decided": (rows, rate) => covers(bettingTest(2)(passDifferences(rows, rate)).interval, 0.05),
  "Corrected, judge 80% accurate": correctedCovers(0.8),
  "Corrected, judge 90% accurate": correctedCovers(0.9),
  "Corrected, judge 97% accurate": correctedCovers(0.97),
};

function printCoverage() {
  const cases = SIZES.flatMap((rows) => RATES.map((rate) => [rows, rate]));
  printTable(
    `How often a 95% interval holds the truth, in ${TRIALS} trials (target: at least 93%)`,
    ["Interval", ...cases.map(([rows, rate]) => `${rows} rows, ${rate}`)],
    Object.entries(INTERVALS).map(([name, trial]) => [
      name,
      ...cases.map(([rows, rate]) => percent(shareOf(() => trial(rows, rate)))),
    ]),
  );
}

/** The number of rows after which a race has a winner, or Infinity. */
function rowsToDecide(runCount, rows, nextRow) {
  const race = startRace(runCount);
  for (let row = 1; row <= rows; row += 1) {
    advanceRace(race, nextRow());
    if (winnerOf(race) !== null) return row;
  }
  return Infinity;
}

function printFalseWinners() {
  const stopping = (runCount) => (rows) => rowsToDecide(runCount, rows, () => times(runCount, () => draw(0.7))) <= rows;
  const methods = {
    "All rows, pass or fail": (rows) => pairedTest(drawDifferences(random, rows, 0.125, 0.125)).pValue < ALPHA,
    "All rows, a judge's 0–5": (rows) => pairedTest(times(rows, () => judged(0.7) - judged(0.7))).pValue < ALPHA,
    "Stop when decided, 2 runs": stopping(2),
    "Stop when decided, 3 runs": stopping(3),
  };
  printTable(
    `How often equal models get a winner, in ${TRIALS} trials (target: at most 5%, give or take 0.7)`,
    ["Method", ...SIZES.map((rows) => `${rows} rows`)],
    Object.entries(methods).map(([name, trial]) => [name, ...SIZES.map((rows) => percent(shareOf(() => trial(rows))))]),
  );
}

function printStopping() {
  const rows = [0.2, 0.1, 0.05].map((gap) => {
    const nextRow = () => [0, ...drawDifferences(random, 1, (0.25 + gap) / 2, (0.25 - gap) / 2)];
    const stops = times(TRIALS, () => rowsToDecide(2, 2000, nextRow));
    return [`${100 * gap} points`, median(stops), percent(mean(stops.map((stop) => Number(stop <= 2000))))];
  });
  printTable(
    "Stop when decided on 2,000 rows, a quarter of them discordant (target: a median of at most 250 at 10 points)",
    ["Gap", "Median rows", "Decided"],
    rows,
  );
}

function printLabelsSaved(path) {
  const lines = readFileSync(path, "utf8").trim().split("\n");
  const records = lines.map((line) => JSON.parse(line));
  const width = ([low, high]) => high - low;
  const rows = Object.keys(records[0].judges).flatMap((judge) => {
    const pairs = records.map(({ human, judges }) => [human, judges[judge]]).filter((pair) => !pair.includes(null));
    const truth = mean(pairs.map(([person]) => person));
    return [50, 100, 200].map((labels) => {
      const intervals = times(TRIALS, () => {
        const drawn = times(pairs.length, () => pairs[Math.floor(random() * pairs.length)]);
        const rest = { scored: drawn.length - labels, passed: drawn.slice(labels).filter((pair) => pair[1]).length };
        return correctPassRate(passesOf(drawn.slice(0, labels)), rest).interval;
      });
      const achieved = mean(intervals.map(width));
      const alone = range(1, 10 * labels).find((count) => width(wilson(truth, count)) <= achieved);
      const coverage = mean(intervals.map((interval) => Number(covers(interval, truth))));
      return [judge, labels, alone, percent(1 - labels / alone), percent(coverage)];
    });
  });
  printTable(
    `Labels that the correction saves, on ${records.length} real answers drawn with replacement`,
    ["Judge", "Labels", "People alone need", "Saved", "Coverage"],
    rows,
  );
}

printCoverage();
printFalseWinners();
printStopping();
if (process.argv[2]) printLabelsSaved(process.argv[2]);
