"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { SegmentedControl } from "@/components/ui/choice";
import { SearchInput } from "@/components/ui/input";
import { Toolbar } from "@/components/ui/layout";
import { Select } from "@/components/ui/select";
import { SORTS } from "@/lib/schemas/result";
import type { ShownTask } from "../types";
import { isFiltered, VIEWS, type FilterProps } from "./filters";
import { MoreFilters } from "./more-filters";

type Props = FilterProps & { task: ShownTask; actions: ReactNode };

function optionsOf(things: { id: string; name: string }[], all: string): { value: string | null; label: string }[] {
  return [{ value: null, label: all }, ...things.map(({ id, name }) => ({ value: id, label: name }))];
}

export function FilterBar({ task, filters, onChange, actions }: Props): ReactNode {
  const t = useTranslations("results.filters");
  const common = useTranslations("common");
  const hasSeveralRuns = task.runs.length > 1;
  const sortedBy = task.dimensions.find(({ id }) => id === filters.dimension) ?? task.dimensions[0];
  return (
    <>
      <Toolbar className="mb-2">
        <SegmentedControl
          aria-label={t("show")}
          value={filters.show}
          onChange={(show) => onChange({ show })}
          options={VIEWS.filter((view) => view !== "differ" || hasSeveralRuns).map((value) => ({
            value,
            label: t(`views.${value}`),
          }))}
        />
        <SearchInput value={filters.q} onChange={(q) => onChange({ q })} placeholder={t("search")} />
        <div className="ml-auto flex flex-wrap items-center gap-2">{actions}</div>
      </Toolbar>
      <Toolbar>
        {hasSeveralRuns && (
          <Select
            aria-label={t("run")}
            className="w-auto max-w-56"
            value={filters.run}
            onChange={(run) => onChange({ run })}
            options={optionsOf(task.runs, t("anyRun"))}
          />
        )}
        {task.dimensions.length > 1 && (
          <Select
            aria-label={t("dimension")}
            className="w-auto max-w-56"
            value={filters.dimension}
            // A range or a label belongs to the dimension that it was chosen for.
            onChange={(dimension) => onChange({ dimension, min: null, max: null, label: null })}
            options={optionsOf(task.dimensions, t("allDimensions"))}
          />
        )}
        <Select
          aria-label={t("sort")}
          className="w-auto max-w-72"
          value={filters.sort}
          onChange={(sort) => onChange({ sort })}
          options={SORTS.map((value) => ({ value, label: t(`sorts.${value}`, { dimension: sortedBy.name }) }))}
        />
        <MoreFilters task={task} filters={filters} onChange={onChange} />
        {isFiltered(filters) && (
          <Button variant="ghost" onClick={() => onChange(null)}>
            {common("clearFilters")}
          </Button>
        )}
      </Toolbar>
    </>
  );
}
