import { hash } from "node:crypto";
import { isSurelyAhead } from "@/lib/statistics/bounds";
import { estimateOf } from "@/lib/statistics/figures";
import { leadOver, methodOf } from "@/server/compare/pairing";
import { resultCountOf, type Contender } from "./entries";

/** Answers by a hash of all that they rest on: those stored with the board, and those that this reading used. */
export type Ties = { stored: Record<string, boolean>; used: Record<string, boolean> };

/** Where both runs scored every row, their totals may settle it without a look at the rows. */
function isClearFromTotals(rival: Contender, leader: Contender, rivals: number): boolean {
  const [behind, ahead] = [rival, leader].map(({ run, dimensions }) => estimateOf(run.tally, dimensions)!);
  const isWhole = (contender: Contender, rows: number): boolean =>
    rows * contender.task.input.repeats === resultCountOf(contender);
  return (
    methodOf(rival, leader) === "paired" &&
    isWhole(rival, behind.rows) &&
    isWhole(leader, ahead.rows) &&
    isSurelyAhead(ahead, behind, rivals)
  );
}

/** Whether a run cannot be told from its group's leader, which has `rivals` ranked runs beside it. */
export async function isTied(rival: Contender, leader: Contender, rivals: number, ties: Ties): Promise<boolean> {
  if (isClearFromTotals(rival, leader, rivals)) return false;
  const runs = [rival, leader].map(({ run }) => [run.id, run.revision]);
  const weights = leader.dimensions.map(({ weight }) => weight);
  const key = hash("sha1", JSON.stringify([runs, weights, rivals]), "base64url");
  ties.used[key] = ties.stored[key] ?? (await leadOver(rival, leader, leader.dimensions, rivals)).verdict !== "better";
  return ties.used[key];
}
