import { isEqual } from "es-toolkit";
import { problem } from "@/lib/problem";
import type { ConfigOf, Operator } from "@/lib/schemas/dimension";
import type { Grade } from "@/lib/schemas/outcome";
import { shorten, storable } from "@/lib/text";
import { gradeFromMatch, unscored } from "../grades";
import { runSteps, type Steps } from "../steps";
import type { Grader } from "../types";
import { compileSchema } from "./json-schema";
import { compilePattern, lastMatch } from "./patterns";
import { canonicalNumber, comparableJson, parseJson } from "./values";

type Config = ConfigOf<"string_match">;
type Check = (output: string, reference: string) => Grade;

const MAX_SHOWN = 1000;

const failure = (reason: string): Grade => ({ ...gradeFromMatch(false), reason });

/** Down and then up, so that ß meets SS, and both Greek sigmas meet. */
const folding = ({ ignoreCase }: Config): ((text: string) => string) =>
  ignoreCase ? (text) => text.toLowerCase().toUpperCase() : (text) => text;

function byText(holds: (output: string, reference: string) => boolean): (config: Config) => Check {
  return (config) => {
    const fold = folding(config);
    return (output, reference) => gradeFromMatch(holds(fold(output), fold(reference)));
  };
}

function byValue(kind: "number" | "json", read: (text: string) => unknown): Check {
  return (output, reference) => {
    const [actual, expected] = [read(output), read(reference)];
    if (expected === undefined) return failure(problem("dimensions.reasons.referenceIsNot", { kind }));
    if (actual === undefined) return failure(problem("dimensions.reasons.outputIsNot", { kind }));
    return gradeFromMatch(isEqual(actual, expected));
  };
}

function byPattern({ pattern, ignoreCase }: Config): Check {
  const compiled = compilePattern(pattern!, ignoreCase);
  return (output) => gradeFromMatch(compiled.test(output));
}

function bySchema({ schema }: Config): Check {
  const faultOf = compileSchema(schema!);
  return (output) => {
    const value = parseJson(output);
    if (value === undefined) return failure(problem("dimensions.reasons.outputIsNot", { kind: "json" }));
    const fault = faultOf(value);
    return fault === null ? gradeFromMatch(true) : failure(storable(shorten(fault, MAX_SHOWN)));
  };
}

const CHECKS: Record<Operator, (config: Config) => Check> = {
  equals: byText((output, reference) => output === reference),
  not_equals: byText((output, reference) => output !== reference),
  contains: byText((output, reference) => output.includes(reference)),
  starts_with: byText((output, reference) => output.startsWith(reference)),
  ends_with: byText((output, reference) => output.endsWith(reference)),
  number_equals: () => byValue("number", (text) => canonicalNumber(text) ?? undefined),
  json_equals: (config) => byValue("json", (text) => comparableJson(text, folding(config))),
  matches: byPattern,
  json_schema: bySchema,
};

export function stringMatch(config: Config): Grader {
  const check = CHECKS[config.operator](config);
  const extractor = config.extract ? compilePattern(config.extract, config.ignoreCase) : null;

  function grade(output: string, reference: string | null): Grade {
    try {
      return check(output.trim(), reference?.trim() ?? "");
    } catch (error) {
      // JSON nested deeper than the stack, for one.
      return unscored("error", problem("dimensions.reasons.checkFailed", { cause: (error as Error).message }));
    }
  }

  function* gradeExtracted(output: string, reference: string | null): Steps<Grade> {
    const extracted = yield* lastMatch(extractor!, output.trim());
    if (extracted === null) return failure(problem("dimensions.reasons.nothingExtracted"));
    return { ...grade(extracted, reference), detail: { extracted: shorten(extracted.trim(), MAX_SHOWN) } };
  }

  return ({ output, completion }) =>
    extractor ? runSteps(gradeExtracted(output, completion)) : grade(output, completion);
}
