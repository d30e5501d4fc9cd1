import type { ConfigOf, DimensionConfig, JudgeConfig } from "@/lib/schemas/dimension";
import { variablesIn } from "@/lib/template";

export function isManual(config: DimensionConfig): config is ConfigOf<"manual_classification"> {
  return config.type === "manual_classification";
}

export function isJudged(config: DimensionConfig): config is JudgeConfig {
  return config.type === "llm_numeric" || config.type === "llm_classification";
}

export function needsReference(config: DimensionConfig): boolean {
  if (isJudged(config)) return variablesIn(config.prompt).includes("completion");
  if (config.type === "string_match") return config.operator !== "matches" && config.operator !== "json_schema";
  return config.type === "text_similarity";
}

/** Its judge or embedding model. */
export function modelIdOf(config: DimensionConfig): string | null {
  if (isJudged(config)) return config.judgeModelId;
  return config.type === "text_similarity" ? (config.embeddingModelId ?? null) : null;
}

/** The range of its values. */
export function scaleOf(config: DimensionConfig): { min: number; max: number } {
  return config.type === "llm_numeric" ? { min: config.min, max: config.max } : { min: 0, max: 1 };
}
