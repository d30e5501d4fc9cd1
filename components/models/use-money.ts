import { useFormatter, useTranslations } from "next-intl";
import { useCallback } from "react";
import { trpc } from "@/components/trpc";

export function useCurrency(): string | undefined {
  return trpc.models.currency.useQuery(undefined, { staleTime: 60_000 }).data?.currency;
}

/** Writes an amount in the installation's currency. Null is "unknown", and a small amount never rounds to nothing. */
export function useMoney(): (amount: number | null | undefined) => string {
  const t = useTranslations("common");
  const intl = useFormatter();
  const currency = useCurrency();
  return useCallback(
    (amount) => {
      if (amount == null) return t("unknown");
      const zeros = amount > 0 ? Math.ceil(-Math.log10(amount)) : 0;
      const digits = { minimumFractionDigits: 2, maximumFractionDigits: Math.min(Math.max(2, zeros + 2), 10) };
      return intl.number(
        amount,
        currency ? { ...digits, style: "currency", currency, currencyDisplay: "narrowSymbol" } : digits,
      );
    },
    [t, intl, currency],
  );
}
