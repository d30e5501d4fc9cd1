"use client";

import { Plus, Webhook } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { trpc } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { EmptyState, PageHeader } from "@/components/ui/layout";
import { QueryState } from "@/components/ui/query-state";
import { WebhookDialog } from "./webhook-dialogs";
import { WebhookSection } from "./webhook-section";

export function WebhooksPage(): ReactNode {
  const t = useTranslations("webhooks");
  const [adding, setAdding] = useState(false);
  const query = trpc.webhooks.list.useQuery({ limit: 1000, order: "oldest" });
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      {t("add")}
    </Button>
  );
  return (
    <>
      <PageHeader title={t("title")} description={t("description")} actions={query.data?.items.length !== 0 && add} />
      <QueryState query={query}>
        {({ items }) => (
          <div className="flex flex-col gap-8">
            {items.map((webhook) => (
              <WebhookSection key={webhook.id} webhook={webhook} />
            ))}
            {items.length === 0 && (
              <EmptyState icon={Webhook} title={t("empty.title")} description={t("empty.description")}>
                {add}
              </EmptyState>
            )}
          </div>
        )}
      </QueryState>
      {adding && <WebhookDialog onClose={() => setAdding(false)} />}
    </>
  );
}
