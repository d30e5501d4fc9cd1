import { z } from "zod";
import { problem } from "@/lib/problem";
import { metadataNameOf, variablesIn } from "@/lib/template";
import { id, listInput, name, text } from "./common";

export const DIMENSION_TYPES = [
  "llm_numeric",
  "llm_classification",
  "string_match",
  "text_similarity",
  "manual_classification",
] as const;
export type DimensionType = (typeof DIMENSION_TYPES)[number];

export const OPERATORS = [
  "equals",
  "not_equals",
  "contains",
  "starts_with",
  "ends_with",
  "number_equals",
  "json_equals",
  "matches",
  "json_schema",
] as const;
export type Operator = (typeof OPERATORS)[number];

export const ALGORITHMS = ["bleu", "rouge_l", "rouge_1", "rouge_2", "chrf", "fuzzy", "cosine", "accuracy"] as const;
export type Algorithm = (typeof ALGORITHMS)[number];

/** Thresholds to start from. */
export const USUAL_THRESHOLDS: Record<Algorithm, number> = {
  bleu: 0.4,
  rouge_l: 0.5,
  rouge_1: 0.5,
  rouge_2: 0.3,
  chrf: 0.5,
  fuzzy: 0.8,
  cosine: 0.8,
  accuracy: 1,
};

/** A scorer prompt needs at least one of these. */
const MAIN_VARIABLES = ["messages", "prompt", "output", "completion"] as const;
export const PROMPT_VARIABLES = [...MAIN_VARIABLES, "context"] as const;

export const LIMITS = { name: 20, description: 100, label: 20, labels: 50, prompt: 20_000, pattern: 1000 };

/** Until it is edited, a threshold stands at 60% of the range. */
export function defaultThreshold(min: number, max: number): number {
  return (4 * min + 6 * max) / 10;
}

export const scorerPrompt = text(LIMITS.prompt).superRefine((prompt, context) => {
  const used = variablesIn(prompt);
  const unknown = used.find(
    (variable) => !PROMPT_VARIABLES.some((known) => known === variable) && !metadataNameOf(variable),
  );
  if (unknown !== undefined)
    context.addIssue(problem("dimensions.problems.unknownVariable", { name: `\${${unknown}}` }));
  else if (!MAIN_VARIABLES.some((main) => used.includes(main)))
    context.addIssue(problem("dimensions.problems.noVariable"));
});

const labelGroup = z.array(name(LIMITS.label)).min(1, problem("dimensions.problems.noLabel")).max(LIMITS.labels);
const labels = { passLabels: labelGroup, failLabels: labelGroup };

function distinctLabels(groups: { passLabels: string[]; failLabels: string[] }, context: z.RefinementCtx): void {
  const seen = new Set<string>();
  for (const group of ["passLabels", "failLabels"] as const) {
    for (const label of groups[group]) {
      const message = problem("dimensions.problems.sameLabel", { label });
      if (seen.has(label.toLowerCase())) context.addIssue({ code: "custom", path: [group], message });
      seen.add(label.toLowerCase());
    }
  }
}

const bound = z.int(problem("dimensions.problems.bound")).min(0, problem("dimensions.problems.bound"));

const numericFields = z.object({
  type: z.literal("llm_numeric"),
  judgeModelId: id,
  prompt: scorerPrompt,
  min: bound.default(0),
  max: bound.default(5),
  threshold: z.number(problem("problems.required")),
});

const llmNumeric = numericFields
  .partial({ threshold: true })
  .superRefine(({ min, max, threshold = min }, context) => {
    const refuse = (field: string, message: string): void =>
      context.addIssue({ code: "custom", path: [field], message });
    if (max <= min) refuse("max", problem("dimensions.problems.range"));
    else if (threshold < min || threshold > max)
      refuse("threshold", problem("dimensions.problems.threshold", { min, max }));
    else if (Math.abs(threshold * 10 - Math.round(threshold * 10)) > 1e-6)
      refuse("threshold", problem("dimensions.problems.step"));
  })
  .transform(({ threshold, ...config }): z.input<typeof numericFields> => ({
    ...config,
    threshold: Math.round(10 * (threshold ?? defaultThreshold(config.min, config.max))) / 10,
  }))
  .pipe(numericFields);

const llmClassification = z
  .object({ type: z.literal("llm_classification"), judgeModelId: id, prompt: scorerPrompt, ...labels })
  .superRefine(distinctLabels);

const required = (field: string): { path: string[]; error: string } => ({
  path: [field],
  error: problem("problems.required"),
});

/** Settings that have no effect are dropped, so that two configs which grade alike are equal. */
function without<Config extends object>(config: Config, unused: Partial<Record<keyof Config, boolean>>): Config {
  return Object.fromEntries(Object.entries(config).filter(([key]) => !unused[key as keyof Config])) as Config;
}

const stringMatch = z
  .object({
    type: z.literal("string_match"),
    operator: z.enum(OPERATORS),
    ignoreCase: z.boolean().default(false),
    extract: text(LIMITS.pattern).optional(),
    pattern: text(LIMITS.pattern).optional(),
    schema: z.record(z.string(), z.unknown(), problem("dimensions.problems.schemaNotObject")).optional(),
  })
  .refine(({ operator, pattern }) => operator !== "matches" || pattern, required("pattern"))
  .refine(({ operator, schema }) => operator !== "json_schema" || schema, required("schema"))
  .overwrite((config) =>
    without(config, {
      extract: !config.extract,
      pattern: config.operator !== "matches",
      schema: config.operator !== "json_schema",
    }),
  );

const outsideUnit = problem("dimensions.problems.threshold", { min: 0, max: 1 });

const textSimilarity = z
  .object({
    type: z.literal("text_similarity"),
    algorithm: z.enum(ALGORITHMS),
    threshold: z.number(outsideUnit).min(0, outsideUnit).max(1, outsideUnit),
    /** ROUGE only: recall in place of F1. */
    measure: z.enum(["f1", "recall"]).optional(),
    embeddingModelId: id.optional(),
  })
  .refine(({ algorithm, embeddingModelId }) => algorithm !== "cosine" || embeddingModelId, required("embeddingModelId"))
  .overwrite((config) =>
    without(config, {
      measure: !config.algorithm.startsWith("rouge") || config.measure !== "recall",
      embeddingModelId: config.algorithm !== "cosine",
    }),
  );

const manualClassification = z
  .object({ type: z.literal("manual_classification"), ...labels, guideline: text(LIMITS.prompt).default("") })
  .superRefine(distinctLabels);

/** Patterns and JSON Schemas are compiled by the server when a dimension is saved, to keep their engines off the pages. */
export const dimensionConfig = z.discriminatedUnion("type", [
  llmNumeric,
  llmClassification,
  stringMatch,
  textSimilarity,
  manualClassification,
]);
export type DimensionConfig = z.infer<typeof dimensionConfig>;
export type ConfigOf<Type extends DimensionType> = Extract<DimensionConfig, { type: Type }>;

export const judgeConfig = z.discriminatedUnion("type", [llmNumeric, llmClassification]);
export type JudgeConfig = z.infer<typeof judgeConfig>;

export const dimensionInput = z.object({
  name: name(LIMITS.name),
  description: text(LIMITS.description).optional(),
  config: dimensionConfig,
});
export type DimensionInput = z.infer<typeof dimensionInput>;

export const dimension = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  type: z.enum(DIMENSION_TYPES),
  config: dimensionConfig,
  version: z.int(),
  createdAt: z.date(),
  updatedAt: z.date(),
});
export type Dimension = z.infer<typeof dimension>;

export const dimensionChange = dimensionInput.partial().extend({ id });
export type DimensionChange = z.infer<typeof dimensionChange>;

export const dimensionListInput = listInput.extend({ type: z.array(z.enum(DIMENSION_TYPES)).optional() });
export type DimensionListInput = z.infer<typeof dimensionListInput>;

const users = z.object({ count: z.int(), items: z.array(z.object({ id: z.string(), name: z.string() })) });

/** What uses a dimension: how many of each, and the newest of them. */
export const dimensionUsage = z.object({ tasks: users, leaderboards: users, schedules: users });
export type DimensionUsage = z.infer<typeof dimensionUsage>;
