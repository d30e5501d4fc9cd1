import type { ChatRequest } from "@/lib/calls";
import type { JudgeConfig } from "@/lib/schemas/dimension";
import { promptOf, type Message } from "@/lib/schemas/row";
import { fillTemplate } from "@/lib/template";
import { toolCallsText } from "@/lib/tool-calls";
import type { Sample } from "../types";

/** What a verdict may be. */
export type Scale = { min: number; max: number } | { labels: string[] };

export function verdictScaleOf(config: JudgeConfig): Scale {
  if (config.type === "llm_numeric") return { min: config.min, max: config.max };
  return { labels: [...config.passLabels, ...config.failLabels] };
}

/** The conversation with its roles. A single turn is just its text. */
export function conversationText(messages: Message[]): string {
  if (messages.length === 1 && messages[0].role === "user") return messages[0].content;
  return messages
    .map(({ role, content, toolCalls }) => {
      const parts = [content, toolCalls?.length ? toolCallsText(toolCalls) : ""];
      return `${role}: ${parts.filter(Boolean).join("\n")}`;
    })
    .join("\n\n");
}

function verdictField(scale: Scale): string {
  if ("min" in scale) return `"score": <a number from ${scale.min} to ${scale.max}>`;
  return `"label": <one of ${scale.labels.map((label) => JSON.stringify(label)).join(", ")}>`;
}

/** A prompt, followed by the instruction on how to reply. */
export function verdictRequest(prompt: string, scale: Scale): ChatRequest {
  const instruction =
    "Reply with one JSON object, giving first a brief reason, in the language of the grading instructions, " +
    `and then your verdict:\n{"reason": "...", ${verdictField(scale)}}`;
  return { messages: [{ role: "user", content: `${prompt}\n\n${instruction}` }], deterministic: true };
}

/** All that the judge is sent. */
export function judgeRequest(config: JudgeConfig, sample: Sample): ChatRequest {
  const prompt = fillTemplate(config.prompt, {
    messages: conversationText(sample.messages),
    prompt: promptOf(sample.messages),
    output: sample.output,
    completion: sample.completion ?? "",
    context: sample.context ?? "",
    metadata: sample.metadata,
  });
  return verdictRequest(prompt, verdictScaleOf(config));
}
