// A test that stays valid however often it is looked at (Waudby-Smith and Ramdas 2024). One run bets, row by row, that
// it beats another. Were it no better, its stake would grow k/α times over with a chance of α/k at most.
import { mean, range } from "es-toolkit";
import { ALPHA, edgeOf } from "./intervals";
import { variance } from "./moments";
import { rowsStillNeeded, signOf, type Test } from "./paired";

/** One run against another. Their difference on a row is moved to 0–1, where 1/2 is a draw; wealth is a logarithm. */
type Duel = { rows: number; sum: number; squares: number; wealth: number; peak: number };

/** Plain JSON. `duels[a][b]` is run a's bet against run b. */
export type Race = { duels: Duel[][] };

const startDuel = (): Duel => ({ rows: 0, sum: 0, squares: 0, wealth: 0, peak: 0 });
const goalOf = (runCount: number): number => Math.log(runCount / ALPHA);

/** Plays one row, and returns the bet, which rests on earlier rows alone. */
function play(duel: Duel, difference: number, runCount: number): number {
  const row = duel.rows + 1;
  const spread = (1 / 4 + duel.squares) / row;
  const bet = Math.min(1, Math.sqrt((2 * goalOf(runCount)) / (spread * row * Math.log1p(row))));
  const outcome = (difference + 1) / 2;
  duel.rows = row;
  duel.sum += outcome;
  duel.squares += (outcome - (1 / 2 + duel.sum) / (row + 1)) ** 2;
  duel.wealth += Math.log1p((bet * difference) / 2);
  duel.peak = Math.max(duel.peak, duel.wealth);
  return bet;
}

/** A lead that was once proved, but has since been lost, proves nothing. */
function pValueOf({ rows, sum, peak }: Duel, runCount: number): number {
  return signOf(sum / rows - 1 / 2) > 0 ? Math.min(1, runCount * Math.exp(-peak)) : 1;
}

export function startRace(runCount: number): Race {
  return { duels: range(runCount).map(() => range(runCount).map(startDuel)) };
}

/** Takes the next row of the shuffled order: each run's composite on it, from `rowComposites`. */
export function advanceRace({ duels }: Race, composites: readonly number[]): void {
  duels.forEach((against, a) => against.forEach((duel, b) => play(duel, composites[a] - composites[b], duels.length)));
}

/** The place of the run that is ahead of every other, once there is one. */
export function winnerOf({ duels }: Race): number | null {
  const isAhead = (against: Duel[], a: number): boolean =>
    against.every((duel, b) => a === b || pValueOf(duel, duels.length) < ALPHA);
  const winner = duels.length > 1 ? duels.findIndex(isAhead) : -1;
  return winner === -1 ? null : winner;
}

/** Replays one side's bets: how sure its lead is, and the least lead that they never ruled out. */
function replay(
  differences: readonly number[],
  runCount: number,
  allowance: number,
): { pValue: number; least: number } {
  const duel = startDuel();
  const bets = differences.map((difference) => play(duel, difference, runCount));
  const accepts = (lead: number): boolean => {
    let wealth = 1;
    for (let row = 0; row < bets.length && wealth > 1e-100; row += 1) {
      wealth *= 1 + (bets[row] * (differences[row] - lead)) / 2;
      if (wealth > (runCount * allowance) / ALPHA) return false;
    }
    return true;
  };
  return { pValue: pValueOf(duel, runCount), least: edgeOf(accepts, mean(differences), -1) };
}

/** The race's own verdict on two of its runs, from their differences in the shuffled order. */
export function bettingTest(runCount: number): Test {
  return (differences, allowance = 1) => {
    const reversed = differences.map((difference) => -difference);
    const [ahead, behind] = [replay(differences, runCount, allowance), replay(reversed, runCount, allowance)];
    const standardError = Math.sqrt(variance(differences) / differences.length);
    const strictness = (-behind.least - ahead.least) / 2 / standardError;
    return {
      difference: mean(differences),
      interval: [ahead.least, -behind.least],
      pValue: Math.min(1, allowance * ahead.pValue, allowance * behind.pValue),
      rowsNeeded: signOf(standardError) ? rowsStillNeeded(differences, strictness) : null,
    };
  };
}
