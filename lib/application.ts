import { attempt } from "es-toolkit";
import type { ChatRequest } from "./calls";
import { problem } from "./problem";
import { promptOf } from "./schemas/row";
import { fillTemplate, variablesIn } from "./template";

const VARIABLES = ["prompt", "messages", "tools"];
const STRING_OR_VARIABLE = /"(?:[^"\\]|\\.)*"|\$\{\w+\}/g;

/**
 * Fills a JSON body template. A variable that stands alone, quoted or not, becomes its JSON value; one inside a longer
 * string becomes part of that text.
 */
export function fillBody(template: string, { messages, tools }: ChatRequest): string {
  const prompt = promptOf(messages);
  const json = {
    prompt: JSON.stringify(prompt),
    messages: JSON.stringify(messages),
    tools: JSON.stringify(tools ?? []),
  };
  return template.replace(STRING_OR_VARIABLE, (token) => {
    const alone = /^"?(\$\{\w+\})"?$/.exec(token)?.[1];
    if (alone) return fillTemplate(alone, json);
    return JSON.stringify(fillTemplate(JSON.parse(token) as string, { ...json, prompt }));
  });
}

/** What is wrong with a body template, if anything. */
export function bodyTemplateProblem(template: string): string | null {
  const variables = variablesIn(template);
  const unknown = variables.find((variable) => !VARIABLES.includes(variable));
  if (unknown !== undefined) return problem("models.problems.unknownVariable", { variable: `\${${unknown}}` });
  if (!variables.includes("prompt") && !variables.includes("messages")) return problem("models.problems.noVariable");
  const [error] = attempt((): unknown => JSON.parse(fillBody(template, { messages: [] })));
  return error ? problem("models.problems.templateNotJson") : null;
}

function follow(value: unknown, [step, ...rest]: string[]): unknown {
  if (step === undefined) return value;
  if (typeof value !== "object" || value === null) return undefined;
  if (Array.isArray(value) && step === "*") return value.map((item) => follow(item, rest));
  if (Array.isArray(value) && /^-\d+$/.test(step)) return follow(value.at(Number(step)), rest);
  return Object.hasOwn(value, step) ? follow((value as Record<string, unknown>)[step], rest) : undefined;
}

/** The value at a path such as `data.answer`, `choices[0].text`, `messages[-1].content` or `sources[*].text`. */
export function valueAt(value: unknown, path: string): unknown {
  return follow(value, path.replace(/^\$(?=$|[.[])/, "").match(/[^.[\]]+/g) ?? []);
}
