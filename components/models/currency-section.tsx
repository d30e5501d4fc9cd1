"use client";

import { union } from "es-toolkit";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { trpc } from "@/components/trpc";
import { Section } from "@/components/ui/card";
import { Select } from "@/components/ui/select";
import { useCurrency } from "./use-money";

const COMMON = ["USD", "CNY", "EUR", "GBP", "JPY", "KRW", "INR", "SGD", "HKD", "TWD", "AUD", "CAD", "CHF", "BRL"];

export function CurrencySection(): ReactNode {
  const t = useTranslations("models.currency");
  const intl = useFormatter();
  const current = useCurrency();
  const set = trpc.models.setCurrency.useMutation();
  const options = union(COMMON, current ? [current] : []).map((value) => ({
    value,
    label: `${value} · ${intl.displayName(value, { type: "currency" })}`,
  }));
  return (
    <Section title={t("title")} description={t("description")}>
      <Select
        aria-label={t("title")}
        value={current}
        onChange={(currency) => set.mutate({ currency })}
        options={options}
        className="w-64"
      />
    </Section>
  );
}
