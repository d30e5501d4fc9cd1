"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Markdown } from "@/components/ui/markdown";
import type { Item } from "@/lib/schemas/annotation-item";
import { fillTemplate } from "@/lib/template";
import { Part } from "./item-view";

/** In a spot check it is the scorer prompt, with the name of a part of the item in place of each variable. */
export function Guidelines({ item, plain }: { item: Item; plain: boolean }): ReactNode {
  const t = useTranslations("annotation");
  const parts = {
    messages: `[${t("item.question")}]`,
    prompt: `[${t("item.question")}]`,
    output: `[${t("item.output")}]`,
    completion: `[${t("item.reference")}]`,
    context: `[${t("item.retrievedContext")}]`,
    metadata: Object.fromEntries(item.metadata.map(({ name }) => [name, `[${name}]`])),
  };
  return item.dimensions
    .filter(({ guideline }) => guideline)
    .map(({ id, name, guideline }) => (
      <Part key={id} title={t(item.isSpotCheck ? "work.rubric" : "work.guideline", { name })}>
        <Markdown text={item.isSpotCheck ? fillTemplate(guideline, parts) : guideline} plain={plain} />
      </Part>
    ));
}
