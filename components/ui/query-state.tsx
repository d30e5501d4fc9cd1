"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Alert } from "./alert";
import { Button } from "./button";
import { cn } from "./cn";

export function Skeleton({ className }: { className?: string }): ReactNode {
  return <div className={cn("h-4 animate-pulse rounded-md bg-subtle", className)} />;
}

type Props<Data> = {
  query: { data: Data | undefined; error: { message: string } | null; refetch: () => unknown };
  skeleton?: ReactNode;
  children: (data: Data) => ReactNode;
};

/** A query's loading and error states. Data that is there stays on the page when a refresh fails. */
export function QueryState<Data>({ query: { data, error, refetch }, skeleton, children }: Props<Data>): ReactNode {
  const t = useTranslations("common");
  const retry = (
    <Button size="sm" onClick={() => refetch()}>
      {t("retry")}
    </Button>
  );
  return (
    <>
      {error && (
        <Alert tone="danger" title={t("loadFailed")} action={retry} className="mb-3">
          {error.message}
        </Alert>
      )}
      {data !== undefined && children(data)}
      {data === undefined && !error && (
        <div role="status" aria-label={t("loading")} className="flex flex-col gap-2">
          {skeleton ?? [1, 2, 3, 4].map((row) => <Skeleton key={row} className="h-10" />)}
        </div>
      )}
    </>
  );
}
