"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { clamp } from "es-toolkit";
import { ChevronLeft, ChevronRight, Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import { parseAsInteger, useQueryState } from "nuqs";
import { useState, type ReactNode } from "react";
import { trpc } from "@/components/trpc";
import { Button, IconButton } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { Input } from "@/components/ui/input";
import { DeleteItem, EditItem, Menu } from "@/components/ui/menu";
import { QueryState } from "@/components/ui/query-state";
import type { Dataset } from "./api";
import { AddRowDialog, DeleteRowDialog, EditRowDialog, RowDrawer } from "./row-dialogs";
import { RowTable } from "./row-table";

const PAGE_ROWS = 50;
const CELL_LENGTH = 300;

const DIALOGS = { add: AddRowDialog, edit: EditRowDialog, delete: DeleteRowDialog };

/** Holds the dataset as it was when opened, since the index means that version's row. */
type Change = { kind: keyof typeof DIALOGS; dataset: Dataset; index: number };

export function RowBrowser({ dataset, canEdit }: { dataset: Dataset; canEdit: boolean }): ReactNode {
  const t = useTranslations();
  const { id, version, rowCount } = dataset;
  const [from, setFrom] = useQueryState("from", parseAsInteger.withDefault(1));
  const [viewed, setViewed] = useState<number | null>(null);
  const [change, setChange] = useState<Change | null>(null);
  const first = clamp(from, 1, rowCount);
  const last = Math.min(first + PAGE_ROWS - 1, rowCount);
  const rows = trpc.datasets.rows.useQuery(
    { id, version, cursor: String(first - 1), limit: PAGE_ROWS, shorten: CELL_LENGTH },
    { placeholderData: keepPreviousData },
  );
  const ChangeDialog = change && DIALOGS[change.kind];

  function start(kind: Change["kind"], index: number): void {
    setViewed(null);
    setChange({ kind, dataset, index });
  }

  function goTo(typed: string): void {
    if (Number(typed) >= 1) void setFrom(Math.min(Math.floor(Number(typed)), rowCount));
  }

  const menu = (index: number): ReactNode => (
    <Menu label={t("datasets.rows.actionsFor", { number: index + 1 })}>
      <EditItem disabled={rows.isPlaceholderData} onSelect={() => start("edit", index)} />
      <DeleteItem disabled={rows.isPlaceholderData} onSelect={() => start("delete", index)} />
    </Menu>
  );

  const paging = (first > 1 || last < rowCount) && (
    <>
      <span className="text-xs text-muted">{t("datasets.rows.range", { first, last, rowCount })}</span>
      <IconButton
        icon={ChevronLeft}
        variant="secondary"
        label={t("common.previous")}
        disabled={first === 1}
        onClick={() => setFrom(Math.max(first - PAGE_ROWS, 1))}
      />
      <IconButton
        icon={ChevronRight}
        variant="secondary"
        label={t("common.next")}
        disabled={last === rowCount}
        onClick={() => setFrom(last + 1)}
      />
    </>
  );

  const actions = (
    <>
      {paging}
      {paging && (
        <Input
          inputMode="numeric"
          aria-label={t("datasets.rows.goTo")}
          placeholder={t("datasets.rows.goTo")}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && goTo(currentTarget.value)}
          className="w-28"
        />
      )}
      {canEdit && (
        <Button icon={Plus} onClick={() => start("add", rowCount)}>
          {t("datasets.rows.add")}
        </Button>
      )}
    </>
  );

  return (
    <Section title={t("datasets.rows.title")} actions={actions}>
      <QueryState query={rows}>
        {({ items }) => (
          <RowTable dataset={dataset} rows={items} onOpen={setViewed} actions={canEdit ? menu : undefined} />
        )}
      </QueryState>
      {paging && <div className="flex items-center justify-end gap-2">{paging}</div>}
      {viewed !== null && (
        <RowDrawer
          dataset={dataset}
          index={viewed}
          onMove={setViewed}
          onEdit={canEdit ? () => start("edit", viewed) : undefined}
          onClose={() => setViewed(null)}
        />
      )}
      {ChangeDialog && (
        <ChangeDialog
          dataset={change.dataset}
          index={change.index}
          onClose={() => setChange(null)}
          onSaved={() => {
            if (change.index >= first - 1 + PAGE_ROWS) void setFrom(change.index + 1 - (change.index % PAGE_ROWS));
            setChange(null);
          }}
        />
      )}
    </Section>
  );
}
