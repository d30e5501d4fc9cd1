import { parseAsArrayOf, parseAsString, useQueryState, useQueryStates } from "nuqs";
import type { usePager } from "@/components/ui/pager";
import { FILTERS, type FilterProps } from "./filters";

/** The filters and the page, both kept in the URL, so that a link to a row opens on the page that holds it. */
export function useUrlState(): FilterProps & { pager: ReturnType<typeof usePager> } {
  const [filters, setFilters] = useQueryStates(FILTERS);
  const [cursors, setCursors] = useQueryState("pages", parseAsArrayOf(parseAsString).withDefault([]));
  return {
    filters,
    onChange(change) {
      void setFilters(change);
      void setCursors(null);
    },
    pager: {
      cursor: cursors.at(-1),
      page: cursors.length + 1,
      next: (cursor) => void setCursors([...new Set([...cursors, cursor])]),
      previous: () => void setCursors(cursors.slice(0, -1)),
    },
  };
}
