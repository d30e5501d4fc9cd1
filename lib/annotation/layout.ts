import { groupBy, sortBy } from "es-toolkit";

/** A result, with the manual dimensions on which it has no score. */
export type Unlabelled = { runId: string; position: number; repeat: number; key: number; dimensionIds: string[] };

/** A number that is fixed for a text, and otherwise as good as random. */
export type Hash = (text: string) => number;

function pairsOf<Side>(sides: Side[]): Side[][] {
  return sides.flatMap((first, at) => sides.slice(at + 1).map((second) => [first, second]));
}

/**
 * Arranges results as items, each a list of sides: questions in order of key, and one question's items together. Their
 * order and their sides are shuffled, so that neither tells the runs apart. `alone` are PK results with no opponent.
 */
export function layOut(
  results: Unlabelled[],
  isPk: boolean,
  hash: Hash,
): { items: Unlabelled[][]; alone: Unlabelled[] } {
  const shuffled = <Each>(list: Each[]): Each[] =>
    sortBy(
      list.map((each) => ({ each, place: hash(JSON.stringify(each)) })),
      ["place"],
    ).map(({ each }) => each);
  const groups = Object.values(
    groupBy(sortBy(results, ["key", "repeat", "runId"]), ({ key, repeat }) => `${key}/${repeat}`),
  );
  if (!isPk) return { items: groups.flatMap((group) => shuffled(group).map((result) => [result])), alone: [] };
  const flipped = (pair: Unlabelled[]): Unlabelled[] =>
    hash(`sides ${JSON.stringify(pair)}`) % 2 ? pair : pair.toReversed();
  return {
    items: groups.flatMap((group) => shuffled(pairsOf(group)).map(flipped)),
    alone: groups.filter((group) => group.length === 1).flat(),
  };
}
