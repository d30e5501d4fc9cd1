import { parseAsBoolean, parseAsString, parseAsStringLiteral, useQueryStates, type UseQueryStatesReturn } from "nuqs";

const VIEW = {
  baseline: parseAsString,
  candidate: parseAsString,
  /** None is the composite score. */
  dimension: parseAsString,
  column: parseAsString,
  group: parseAsString,
  change: parseAsStringLiteral(["regressed", "improved"]).withDefault("regressed"),
  diff: parseAsBoolean.withDefault(true),
};

export const CHANGED_ROWS_ID = "changed-rows";

/** What the page shows lives in its URL. */
export function useView(): UseQueryStatesReturn<typeof VIEW> {
  return useQueryStates(VIEW);
}

export function scrollToRows(): void {
  document.getElementById(CHANGED_ROWS_ID)?.scrollIntoView({ behavior: "smooth" });
}
