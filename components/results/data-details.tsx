"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { Hourglass, LoaderCircle, Save, SearchX } from "lucide-react";
import { useTranslations } from "next-intl";
import { useQueryState } from "nuqs";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { AnnotateButton } from "@/components/annotation/annotate-button";
import { useCan } from "@/components/shell/actor";
import { trpc } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/layout";
import { Pager } from "@/components/ui/pager";
import { QueryState } from "@/components/ui/query-state";
import { isFinal } from "@/lib/schemas/task";
import { FilterBar } from "./data/filter-bar";
import { isFiltered, readRowKey, rowKey, toQuestionFilter, type FilterProps } from "./data/filters";
import { QuestionTable } from "./data/question-table";
import { SaveRowsDialog } from "./data/save-rows";
import { useUrlState } from "./data/use-url-state";
import { QuestionDrawer } from "./drawer/question-drawer";
import type { ShownTask } from "./types";
import { useLive } from "./use-live";

function NoRows({ task, filters, onChange }: FilterProps & { task: ShownTask }): ReactNode {
  const t = useTranslations("results.empty");
  const common = useTranslations("common");
  if (!isFiltered(filters)) {
    const state = isFinal(task.status) ? "ended" : "waiting";
    return <EmptyState icon={Hourglass} title={t(`${state}.title`)} description={t(`${state}.description`)} />;
  }
  return (
    <EmptyState icon={SearchX} title={common("noMatches")} description={t("filtered")}>
      <Button onClick={() => onChange(null)}>{common("clearFilters")}</Button>
    </EmptyState>
  );
}

export function DataDetails({ task }: { task: ShownTask }): ReactNode {
  const t = useTranslations("results");
  const canWrite = useCan("write");
  const { filters, onChange: setFilters, pager } = useUrlState();
  const [openKey, setOpenKey] = useQueryState("row");
  const [isSaving, setSaving] = useState(false);
  const filter = toQuestionFilter(filters);
  const query = trpc.results.questions.useQuery(
    { id: task.id, ...filter, cursor: pager.cursor },
    { placeholderData: keepPreviousData, refetchOnWindowFocus: false, trpc: { abortOnUnmount: true } },
  );
  useLive(task, query);

  const page = query.isPlaceholderData ? undefined : query.data;
  const keys = page?.items.map(rowKey) ?? [];
  // Stepping past a page's edge turns the page, and opens the row at this index of it once it is there.
  const toOpen = useRef<0 | -1>(null);
  useEffect(() => {
    const question = toOpen.current === null ? undefined : page?.items.at(toOpen.current);
    if (!question) return;
    toOpen.current = null;
    void setOpenKey(rowKey(question));
  }, [page, setOpenKey]);

  const at = keys.indexOf(openKey ?? "");
  const canStep = (by: 1 | -1): boolean =>
    at >= 0 && (at + by in keys || (by > 0 ? !!page?.nextCursor : pager.page > 1));
  function step(by: 1 | -1): void {
    if (at + by in keys) return void setOpenKey(keys[at + by]);
    toOpen.current = by > 0 ? 0 : -1;
    if (by > 0) pager.next(page!.nextCursor!);
    else pager.previous();
  }

  const address = readRowKey(openKey);
  const actions = (
    <>
      {query.isPlaceholderData && (
        <LoaderCircle role="status" aria-label={t("searching")} className="animate-spin text-muted" />
      )}
      {canWrite && (
        <Button icon={Save} disabled={!query.data?.items.length} onClick={() => setSaving(true)}>
          {t("save.title")}
        </Button>
      )}
      <AnnotateButton task={task} />
    </>
  );
  return (
    <div>
      <FilterBar task={task} filters={filters} onChange={setFilters} actions={actions} />
      <QueryState query={query}>
        {({ items, nextCursor }) => (
          <div aria-busy={query.isPlaceholderData} className="transition-opacity delay-200 aria-busy:opacity-50">
            {items.length === 0 ? (
              <NoRows task={task} filters={filters} onChange={setFilters} />
            ) : (
              <QuestionTable
                task={task}
                questions={items}
                openKey={openKey}
                onOpen={(question) => setOpenKey(rowKey(question))}
              />
            )}
            <Pager pager={pager} nextCursor={nextCursor} />
          </div>
        )}
      </QueryState>
      {address && (
        <QuestionDrawer
          task={task}
          address={address}
          canStep={canStep}
          onStep={step}
          onClose={() => setOpenKey(null)}
        />
      )}
      {isSaving && <SaveRowsDialog task={task} filter={filter} onClose={() => setSaving(false)} />}
    </div>
  );
}
