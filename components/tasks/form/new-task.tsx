"use client";

import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { trpc } from "@/components/trpc";
import { PageHeader } from "@/components/ui/layout";
import { QueryState } from "@/components/ui/query-state";
import { draftOf } from "./draft";
import { NewTaskForm } from "./new-task-form";
import { prefill } from "./prefill";

export function NewTask(): ReactNode {
  const t = useTranslations();
  const params = useSearchParams();
  const { client } = trpc.useUtils();
  const key = `task-draft?${params}`;
  const start = useQuery({
    queryKey: [key],
    queryFn: async () => draftOf(await prefill(client, params)),
    staleTime: "static",
    gcTime: 0,
  });
  return (
    <>
      <PageHeader title={t("tasks.new")} breadcrumbs={[{ href: "/tasks", label: t("common.nav.tasks") }]} />
      <QueryState query={start}>
        {(draft) => <NewTaskForm key={key} storageKey={key} start={draft} boardId={params.get("leaderboard")} />}
      </QueryState>
    </>
  );
}
