"use client";

import { useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { trpc } from "@/components/trpc";
import { PageHeader } from "@/components/ui/layout";
import { QueryState } from "@/components/ui/query-state";
import type { TaskInput } from "@/lib/schemas/task-input";
import { draftOf } from "./draft";
import { NewTaskForm } from "./new-task-form";

type Client = ReturnType<typeof trpc.useUtils>["client"];

async function runsOn(client: Client, datasetId: string | null | undefined): Promise<TaskInput["runs"] | undefined> {
  if (!datasetId) return undefined;
  const { type } = await client.datasets.get.query({ id: datasetId });
  return [{ datasetId, modelId: type === "inference_result" ? null : "" }];
}

/** What the link that led here fills in: a task to duplicate, a leaderboard to join, or a dataset. */
async function prefill(client: Client, params: URLSearchParams): Promise<Partial<TaskInput>> {
  const [duplicate, leaderboardId] = [params.get("duplicate"), params.get("leaderboard")];
  if (duplicate) return { ...(await client.tasks.get.query({ id: duplicate })).input, name: "" };
  return { runs: await runsOn(client, params.get("dataset")), leaderboardId };
}

export function NewTask(): ReactNode {
  const t = useTranslations();
  const params = useSearchParams();
  const { client } = trpc.useUtils();
  const key = `task-draft?${params}`;
  const start = useQuery({ queryKey: [key], queryFn: async () => draftOf(await prefill(client, params)), staleTime: "static", gcTime: 0 });
  return (
    <>
      <PageHeader title={t("tasks.new")} breadcrumbs={[{ href: "/tasks", label: t("common.nav.tasks") }]} />
      <QueryState query={start}>{(draft) => <NewTaskForm key={key} storageKey={key} start={draft} isLocked={params.has("leaderboard")} />}</QueryState>
    </>
  );
}
