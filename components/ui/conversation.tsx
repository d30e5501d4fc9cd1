"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Row } from "@/lib/schemas/row";
import { cn } from "./cn";
import { Markdown } from "./markdown";
import { PlainText } from "./text";

export function Conversation({ messages, plain }: { messages: Row["messages"]; plain?: boolean }): ReactNode {
  const t = useTranslations("common.speakers");
  return (
    <ol className="flex flex-col gap-2">
      {messages.map(({ role, content, ...rest }, index) => (
        <li key={index} className={cn("rounded-lg border px-3 py-2", role !== "assistant" && "bg-canvas")}>
          <div className="mb-0.5 text-xs font-medium text-muted">{t(role)}</div>
          <Markdown text={content} plain={plain} />
          {Object.keys(rest).length > 0 && <PlainText mono text={JSON.stringify(rest, null, 2)} className="mt-2" />}
        </li>
      ))}
    </ol>
  );
}
