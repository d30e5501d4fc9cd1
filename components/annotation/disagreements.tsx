"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { trpc } from "@/components/trpc";
import { PassFail } from "@/components/ui/badge";
import { Card, Disclosure } from "@/components/ui/card";
import { Conversation } from "@/components/ui/conversation";
import { Markdown } from "@/components/ui/markdown";
import { Pager, usePager } from "@/components/ui/pager";
import { QueryState } from "@/components/ui/query-state";
import { PlainText } from "@/components/ui/text";
import { useExplain } from "@/components/ui/use-explain";
import type { Value } from "@/lib/schemas/annotation-item";
import type { Disagreement } from "@/lib/schemas/annotation-report";

function Opinion({
  name,
  value,
  passed,
  words,
}: {
  name: string;
  value: Value;
  passed: boolean;
  words: string | null;
}): ReactNode {
  return (
    <div>
      <div className="flex flex-wrap items-center gap-2">
        <span className="font-medium wrap-anywhere">{name}</span>
        <PassFail passed={passed}>{value}</PassFail>
      </div>
      {words && <PlainText text={words} className="mt-1 text-muted" />}
    </div>
  );
}

function Case({ sample, judge, person }: Disagreement): ReactNode {
  const t = useTranslations("annotation");
  const explain = useExplain();
  return (
    <Card className="grid gap-4 lg:grid-cols-[3fr_2fr]">
      <div className="flex min-w-0 flex-col gap-2">
        <Conversation messages={sample.messages} />
        <div className="text-xs font-medium text-muted">{t("item.output")}</div>
        <Markdown text={sample.output} />
        {sample.completion !== null && (
          <>
            <div className="text-xs font-medium text-muted">{t("item.reference")}</div>
            <Markdown text={sample.completion} />
          </>
        )}
      </div>
      <div className="flex min-w-0 flex-col gap-3">
        <Opinion {...judge} name={t("fields.judge")} words={judge.reason && explain(judge.reason)} />
        <Opinion {...person} words={person.comment} />
      </div>
    </Card>
  );
}

export function Disagreements({ spotCheckId, count }: { spotCheckId: string; count: number }): ReactNode {
  const t = useTranslations("annotation.spot");
  const [isOpen, setOpen] = useState(false);
  const pager = usePager();
  const query = trpc.spotChecks.disagreements.useQuery(
    { id: spotCheckId, limit: 10, cursor: pager.cursor },
    { enabled: isOpen },
  );
  return (
    <Disclosure title={t("disagreements", { count })} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <p className="text-muted">{t("disagreementsHint")}</p>
      <QueryState query={query}>{({ items }) => items.map((each) => <Case key={each.id} {...each} />)}</QueryState>
      <Pager pager={pager} nextCursor={query.data?.nextCursor} />
    </Disclosure>
  );
}
