// Reference values are from SciPy, statsmodels, scikit-learn, krippendorff and ppi_py.
import { mean } from "es-toolkit";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cohenKappa, krippendorffAlpha, spearman } from "@/lib/statistics/agreement";
import { advanceRace, bettingTest, startRace, winnerOf } from "@/lib/statistics/betting";
import { isSurelyAhead } from "@/lib/statistics/bounds";
import { rowComposites } from "@/lib/statistics/composites";
import { correctPassRate } from "@/lib/statistics/correction";
import { meanInterval, wilson } from "@/lib/statistics/intervals";
import { variance } from "@/lib/statistics/moments";
import { holmAllowances, pairedTest } from "@/lib/statistics/paired";
import { drawDifferences, seededRandom } from "../support/random";

const near = (values, digits = 7) => values.map((value) => expect.closeTo(value, digits));
const outcomes = (won, lost, drawn) => [...Array(won).fill(1), ...Array(lost).fill(-1), ...Array(drawn).fill(0)];
const anyDifferences = fc.oneof(
  fc.array(fc.constantFrom(-1, 0, 1, 1), { minLength: 1, maxLength: 200, size: "max" }),
  fc.array(
    fc.integer({ min: -3, max: 5 }).map((step) => step / 5),
    { minLength: 1, maxLength: 200, size: "max" },
  ),
);

describe("intervals", () => {
  test.each([
    [0, 10, [0, 0.2775327998628892]],
    [1, 1, [0.20654931437723745, 1]],
    [81, 263, [0.2552885198782742, 0.36620957698280004]],
  ])("Wilson for %i of %i", (passed, rows, expected) => {
    expect(wilson(passed / rows, rows)).toEqual(near(expected));
  });

  test("a mean has a t interval, cut to the scale", () => {
    expect(meanInterval(0.6614, 0.09319635185993065, 5)).toEqual(near([0.40264544505620437, 0.9201545549437958]));
    expect(meanInterval(0.677, 0.056, 2)).toEqual([0, 1]);
  });

  test("equal values, a single value, and passes and fails get Wilson's", () => {
    expect(meanInterval(0.8, 0, 20)).toEqual(wilson(0.8, 20));
    expect(meanInterval(0.8, NaN, 1)).toEqual(wilson(0.8, 1));
    expect(meanInterval(0.9, Math.sqrt(0.09 / 199), 200)).toEqual(wilson(0.9, 200));
  });
});

describe("two runs", () => {
  test("paired t", () => {
    const [a, b] = [
      [0.839, 0.621, 0.656, 0.495, 0.508, 0.49],
      [0.935, 0.668, 0.838, 0.429, 0.573, 0.465],
    ];
    const { pValue, interval } = pairedTest(a.map((value, at) => value - b[at]));
    expect([pValue, ...interval]).toEqual(near([0.22474830715086233, -0.14234432411606535, 0.042677657449398665]));
  });

  test("where every row goes one way, Tango's interval has a closed form", () => {
    const square = 1.959964 ** 2;
    expect(pairedTest(outcomes(0, 0, 50)).interval).toEqual(near([-square / (50 + square), square / (50 + square)]));
    expect(pairedTest(outcomes(10, 0, 0)).interval).toEqual(near([(10 - square) / (10 + square), 1]));
  });

  test("McNemar's p-value", () => {
    expect(pairedTest(outcomes(12, 4, 84)).pValue).toBeCloseTo(0.0455002639, 8);
  });

  test("equal differences are tested on their signs, whatever rounding did to them", () => {
    const { interval, pValue } = pairedTest([0.6 - 0.4, 0.4 - 0.2, 1 - 0.8]);
    const signs = pairedTest([1, 1, 1]);
    expect([pValue, ...interval]).toEqual(near([signs.pValue, ...signs.interval.map((bound) => bound * 0.2)]));
  });

  test("rows still needed", () => {
    expect(pairedTest(outcomes(15, 10, 75)).rowsNeeded).toBe(685);
    expect(pairedTest(outcomes(10, 10, 80)).rowsNeeded).toBeNull();
  });

  test("Holm", () => {
    const holm = (pValues) => holmAllowances(pValues).map((allowance, at) => Math.min(1, allowance * pValues[at]));
    expect(holm([0.01, 0.04, 0.03, 0.005])).toEqual(near([0.03, 0.06, 0.06, 0.02]));
    expect(holm([0.6, 0.9, 0, 1])).toEqual([1, 1, 0, 1]);
  });

  test.each([
    ["paired", pairedTest],
    ["betting", bettingTest(3)],
  ])("the %s test's p-value and interval agree, and mirror when the runs swap", (_, testOf) => {
    const holds = (differences, allowance) => {
      const {
        difference,
        pValue,
        interval: [low, high],
      } = testOf(differences, allowance);
      expect(pValue < 0.05).toBe(low > 0 || high < 0);
      expect(low <= difference + 1e-9 && difference <= high + 1e-9 && low < high).toBe(true);
      expect(
        testOf(
          differences.map((value) => -value),
          allowance,
        ).interval,
      ).toEqual(near([-high, -low]));
    };
    fc.assert(fc.property(anyDifferences, fc.constantFrom(1, 7), holds), { seed: 1 });
  });
});

test("a lead that the totals settle is one that the rows would show", () => {
  const totalsOf = (values) => ({
    mean: mean(values),
    standardError: Math.sqrt(variance(values) / (values.length - 1)),
    rows: values.length,
  });
  const row = (steps) =>
    fc
      .tuple(fc.integer({ min: 1, max: 2 * steps }), fc.integer({ min: 0, max: steps }))
      .map((pair) => pair.map((step) => Math.min(1, step / steps)));
  const rows = fc
    .constantFrom(1, 5)
    .chain((steps) => fc.array(row(steps), { minLength: 2, maxLength: 80, size: "max" }));
  const holds = (pairs) => {
    fc.pre(isSurelyAhead(totalsOf(pairs.map(([a]) => a)), totalsOf(pairs.map(([, b]) => b)), 3));
    expect(
      pairedTest(
        pairs.map(([a, b]) => a - b),
        3,
      ).pValue,
    ).toBeLessThan(0.05);
  };
  fc.assert(fc.property(rows, holds), { seed: 2 });
});

describe("stop when decided", () => {
  test("the replayed test is decided on the very row on which the race was", () => {
    const differences = drawDifferences(seededRandom(7), 2000, 0.175, 0.075);
    const race = startRace(2);
    const last = differences.findIndex((difference) => {
      advanceRace(race, [0, difference]);
      return winnerOf(race) !== null;
    });
    expect(winnerOf(JSON.parse(JSON.stringify(race)))).toBe(1);
    expect(bettingTest(2)(differences.slice(0, last + 1)).pValue).toBeLessThan(0.05);
    expect(bettingTest(2)(differences.slice(0, last)).pValue).toBeGreaterThanOrEqual(0.05);
  });

  test("a winner must be ahead of every other run", () => {
    const race = startRace(3);
    for (let row = 0; row < 100; row += 1) advanceRace(race, [1, 1, 0]);
    expect(winnerOf(race)).toBeNull();
  });

  test("equal runs seldom get a winner, however long they are watched", () => {
    const random = seededRandom(11);
    const named = Array.from({ length: 300 }, () => {
      const race = startRace(2);
      return drawDifferences(random, 500, 0.2, 0.2).some((difference) => {
        advanceRace(race, [0, difference]);
        return winnerOf(race) !== null;
      });
    });
    expect(mean(named.map(Number))).toBeLessThanOrEqual(0.05);
  });

  test("a row's composite counts the dimensions that every run scored", () => {
    expect(
      rowComposites([
        [1, 0.5, 0],
        [0, NaN, 0.5],
      ]),
    ).toEqual([0.5, 0.25]);
    expect(
      rowComposites(
        [
          [1, 0],
          [0, 1],
        ],
        [3, 1],
      ),
    ).toEqual([0.75, 0.25]);
    expect(rowComposites([[1], [NaN]])).toBeNull();
  });
});

describe("agreement", () => {
  test("alpha, on Krippendorff's worked example of 2011", () => {
    const third = 1 / 3;
    const coincidences = [
      [7, 4 * third, third, third, 0],
      [4 * third, 10, 4 * third, third, 0],
      [third, 4 * third, 8, third, 0],
      [third, third, third, 4, 0],
      [0, 0, 0, 0, 3],
    ];
    expect(krippendorffAlpha(coincidences)).toBeCloseTo(0.743421052631579, 10);
    expect(
      krippendorffAlpha([
        [0, 4],
        [4, 0],
      ]),
    ).toBeCloseTo(-0.75, 10);
    expect(
      krippendorffAlpha([
        [6, 0],
        [0, 0],
      ]),
    ).toBeNull();
    expect(krippendorffAlpha([[0]])).toBeNull();
  });

  test("kappa", () => {
    expect(
      cohenKappa([
        [20, 5],
        [10, 15],
      ]),
    ).toBeCloseTo(0.4, 10);
    expect(
      cohenKappa([
        [0, 0],
        [2, 6],
      ]),
    ).toBeCloseTo(0, 10);
    expect(
      cohenKappa([
        [5, 0],
        [0, 0],
      ]),
    ).toBeNull();
  });

  test("Spearman", () => {
    expect(spearman([1, 0, 3, 2], [-2.08, 1.34, 0.11, -1.17])).toBeCloseTo(-0.2, 10);
    expect(spearman([1, 1, 2, 3], [1, 2, 3, 4])).toBeCloseTo(Math.sqrt(0.9), 10);
    expect(spearman([3, 3, 3], [2, 1, 3])).toBeNull();
  });
});

describe("correcting a judge", () => {
  test("the estimate is ppi_py's, and the made-up disagreements widen its interval", () => {
    const sample = { both: 15, judgeOnly: 2, peopleOnly: 5, neither: 18 };
    const { passRate, interval } = correctPassRate(sample, { scored: 200, passed: 102 });
    expect(passRate).toBeCloseTo(0.545853010625738, 10);
    expect(interval[0]).toBeLessThan(0.4217631682123114);
    expect(interval).toEqual(near([0.42, 0.67], 1));
  });

  test("a judge that says nothing, or has nothing left to judge, leaves the people's rate", () => {
    const lenient = correctPassRate({ both: 20, judgeOnly: 20, peopleOnly: 0, neither: 0 }, { scored: 9, passed: 9 });
    expect(lenient).toMatchObject({ passRate: 0.5, labelWorth: 1 });
    const whole = correctPassRate({ both: 25, judgeOnly: 5, peopleOnly: 5, neither: 5 }, { scored: 0, passed: 0 });
    expect(whole).toMatchObject({ passRate: 0.75, interval: wilson(0.75, 40) });
  });
});
