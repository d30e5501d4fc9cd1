import { gradeFromLabel, gradeFromNumber } from "@/lib/grading/grades";
import type { AnnotationMode } from "@/lib/schemas/annotation";
import { SIDES, type Criterion, type Value } from "@/lib/schemas/annotation-item";
import type { ConfigOf } from "@/lib/schemas/dimension";
import type { Grade } from "@/lib/schemas/outcome";

/** People label manual dimensions, and judge dimensions in a spot check. */
export type LabelledConfig = ConfigOf<"manual_classification" | "llm_classification" | "llm_numeric">;
export type LabelledDimension = { id: string; name: string; config: LabelledConfig };

export function criterionOf({ id, name, config }: LabelledDimension, mode: AnnotationMode): Criterion {
  const guideline = config.type === "manual_classification" ? config.guideline : config.prompt;
  const common = { id, name, guideline, choices: [], passLabels: [], range: null };
  if (mode === "comparative") return { ...common, choices: [...SIDES] };
  if (config.type === "llm_numeric") return { ...common, range: { min: config.min, max: config.max } };
  return { ...common, choices: [...config.passLabels, ...config.failLabels], passLabels: config.passLabels };
}

export function accepts({ choices, range }: Criterion, value: Value | undefined): boolean {
  if (range) return typeof value === "number" && value >= range.min && value <= range.max;
  return typeof value === "string" && choices.includes(value);
}

export function gradeOf(config: LabelledConfig, value: Value): Grade {
  return config.type === "llm_numeric" ? gradeFromNumber(config, Number(value)) : gradeFromLabel(config, String(value));
}
