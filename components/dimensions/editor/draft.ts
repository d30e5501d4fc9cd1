import { attempt } from "es-toolkit";
import type { UseFormReturn } from "react-hook-form";
import { z } from "zod";
import {
  defaultThreshold,
  dimensionInput,
  USUAL_THRESHOLDS,
  type Algorithm,
  type DimensionInput,
  type DimensionType,
  type Operator,
} from "@/lib/schemas/dimension";

/** The settings of every type at once, as they are typed, so that changing the type loses nothing. */
type DraftConfig = {
  type: DimensionType;
  judgeModelId: string;
  prompt: string;
  min: number;
  max: number;
  threshold: number;
  passLabels: string[];
  failLabels: string[];
  operator: Operator;
  ignoreCase: boolean;
  extract: string;
  pattern: string;
  schema: string;
  algorithm: Algorithm;
  measure: "f1" | "recall";
  embeddingModelId: string;
  guideline: string;
};
export type Draft = { name: string; description: string; config: DraftConfig };
export type DraftForm = UseFormReturn<Draft, unknown, DimensionInput>;

/** A dimension or a preset. */
export type Source = { name: string; description: string; config: { type: DimensionType; schema?: unknown } };

const BLANK: DraftConfig = {
  type: "llm_numeric",
  judgeModelId: "",
  prompt: "",
  min: 0,
  max: 5,
  threshold: defaultThreshold(0, 5),
  passLabels: [],
  failLabels: [],
  operator: "equals",
  ignoreCase: false,
  extract: "",
  pattern: "",
  schema: "",
  algorithm: "rouge_l",
  measure: "f1",
  embeddingModelId: "",
  guideline: "",
};

export function draftOf(source?: Source): Draft {
  const schema = source?.config.schema ? JSON.stringify(source.config.schema, null, 2) : "";
  return {
    name: source?.name ?? "",
    description: source?.description ?? "",
    config: { ...BLANK, ...source?.config, schema },
  };
}

/** Where a threshold stands until it is edited. */
export function usualThreshold({ type, algorithm, min, max }: DraftConfig): number {
  return type === "text_similarity" ? USUAL_THRESHOLDS[algorithm] : defaultThreshold(min ?? 0, max ?? 0);
}

/** What the API takes. The schema of the chosen type then drops the other types' settings. */
export function inputConfigOf(config: DraftConfig): unknown {
  const [notJson, schema] = attempt(() => JSON.parse(config.schema) as unknown);
  return {
    ...config,
    schema: config.operator !== "json_schema" ? undefined : notJson ? config.schema : schema,
    embeddingModelId: config.embeddingModelId || undefined,
  };
}

export const draftSchema = z
  .custom<Draft>()
  .transform((draft): unknown => ({ ...draft, config: inputConfigOf(draft.config) }))
  .pipe(dimensionInput) as z.ZodType<DimensionInput, Draft>;
