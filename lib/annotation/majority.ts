import type { Value, Values } from "@/lib/schemas/annotation-item";

/** The value given most often, or undefined if two share that place. */
export function majorityOf(given: Value[]): Value | undefined {
  const votes = (value: Value): number => given.filter((other) => other === value).length;
  const most = Math.max(...given.map(votes));
  const leaders = [...new Set(given)].filter((value) => votes(value) === most);
  return leaders.length === 1 ? leaders[0] : undefined;
}

/** The final values of an item that has all its labels. An editor's choice stands; a tied dimension is left out. */
export function decide(dimensionIds: string[], labels: Values[], settled: Values): Values {
  return Object.fromEntries(
    dimensionIds.flatMap((id) => {
      const value = settled[id] ?? majorityOf(labels.map((values) => values[id]));
      return value === undefined ? [] : [[id, value]];
    }),
  );
}

/** What one side of a PK pair gets: a tie and "both bad" count half. */
export function shareOf(side: "left" | "right", value: Value): number {
  if (value === "tie" || value === "both_bad") return 0.5;
  return value === side ? 1 : 0;
}
