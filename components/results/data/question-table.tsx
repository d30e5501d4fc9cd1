"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import type { QuestionSummary } from "@/lib/schemas/result";
import { RunName } from "../run-name";
import type { ShownTask } from "../types";
import { rowKey } from "./filters";
import { Excerpt, ResultCell } from "./result-cell";

type Props = {
  task: ShownTask;
  questions: QuestionSummary[];
  openKey: string | null;
  onOpen: (question: QuestionSummary) => void;
};

export function QuestionTable({ task, questions, openKey, onOpen }: Props): ReactNode {
  const t = useTranslations("results");
  // With many runs the reference goes under the prompt, to leave them the width.
  const hasReferenceColumn = task.runs.length <= 2 && questions.some(({ completion }) => completion !== null);
  const textColumns = task.runs.length + (hasReferenceColumn ? 2 : 1);
  return (
    <Table label={t("table")} className="table-fixed" style={{ minWidth: `${4 + 12.5 * textColumns}rem` }}>
      <thead>
        <Tr>
          <Th className="w-16">{t("row")}</Th>
          <Th>{t("prompt")}</Th>
          {hasReferenceColumn && <Th className="w-1/6">{t("reference")}</Th>}
          {task.runs.map((run) => (
            <Th key={run.id} className="border-l py-1.5">
              <RunName task={task} run={run} />
            </Th>
          ))}
        </Tr>
      </thead>
      <tbody>
        {questions.map((question) => (
          <Tr
            key={rowKey(question)}
            onOpen={() => onOpen(question)}
            className={cn("align-top *:py-2.5", rowKey(question) === openKey && "bg-canvas")}
          >
            <Td className="pr-0">
              <button
                type="button"
                aria-label={t("openRow", { number: question.index + 1 })}
                onClick={() => onOpen(question)}
                className="link rounded-sm"
              >
                {question.index + 1}
              </button>
            </Td>
            <Td>
              <Excerpt text={question.prompt} />
              {question.messageCount > 1 && (
                <Badge className="mt-1.5">{t("messages", { count: question.messageCount })}</Badge>
              )}
              {!hasReferenceColumn && question.completion !== null && (
                <div className="mt-2 text-xs text-muted">
                  <div className="font-medium">{t("reference")}</div>
                  <Excerpt text={question.completion} className="line-clamp-2" />
                </div>
              )}
            </Td>
            {hasReferenceColumn && (
              <Td className="text-muted">{question.completion !== null && <Excerpt text={question.completion} />}</Td>
            )}
            {task.runs.map((run) => (
              <Td key={run.id} className="border-l">
                <ResultCell task={task} results={question.results.filter(({ runId }) => runId === run.id)} />
              </Td>
            ))}
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}
