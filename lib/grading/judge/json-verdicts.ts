import { attempt, isPlainObject } from "es-toolkit";
import { jsonrepair } from "jsonrepair";
import { parse } from "lossless-json";
import type { Scale } from "./request";
import { endsClause, leadingValue, plain, type Value } from "./values";
import { LABEL_WORDS, SCORE_WORDS, VERDICT_WORDS } from "./words";

type Fields = Record<string, unknown>;
export type JsonObject = { start: number; end: number; fields: Fields };

/** By precedence: where there is a final score, a plain score is only a part of it. */
const SCORE_KEYS = [
  /^(?:(?:final|overall|total)[ _]?(?:score|rating)|最终[评得]分|总分)$/,
  new RegExp(`^(?:${SCORE_WORDS})$`),
  /^(?:rating|grade|verdict)$/,
];
const LABEL_KEYS = [
  /^(?:final[ _]?(?:label|verdict))$/,
  new RegExp(`^(?:${LABEL_WORDS})$`),
  new RegExp(`^(?:${VERDICT_WORDS}|classification|category|result|winner|分类|结果)$`),
];
const MAXIMUM_KEY = /^(?:max(?:imum)?(?:[ _]?score)?|out[ _]?of|满分)$/;
const SCALE_KEY = /^(?:scale|range)$/;
const TOTAL_KEY = /^(?:total[ _]?score|总分)$/;
const REASON_KEY = /^(?:reason(?:s|ing)?|rationale|explanation|analysis|justification|理由|原因|分析)$/;
const VERDICT_FIELD = /["'](?:score|label)["'] ?:/gi;

function valuesAt(fields: Fields, key: RegExp): unknown[] {
  return Object.keys(fields)
    .filter((name) => key.test(name.trim().toLowerCase()))
    .map((name) => fields[name]);
}

/** Unlike JSON.parse, it refuses a key that is given two values. A mere wrapper, `{"evaluation": {…}}`, is taken off. */
function parseFields(text: string): Fields | null {
  const parsed = parse(text, null, Number);
  if (!isPlainObject(parsed)) return null;
  const [only, ...others] = Object.values(parsed);
  return others.length === 0 && isPlainObject(only) ? only : parsed;
}

function parseObject(text: string): Fields | null {
  const [, strict] = attempt(() => parseFields(text));
  if (strict) return strict;
  // A repair must not be what chooses between two verdicts.
  if (!/^\{\s*["'“]?[\p{L}_]+["'”]? ?:/u.test(text) || (text.match(VERDICT_FIELD)?.length ?? 0) > 1) return null;
  const [, repaired] = attempt(() => parseFields(jsonrepair(text)));
  return repaired;
}

/** The outermost JSON objects in a reply, mended where judges commonly slip. One that is never closed is not one. */
export function jsonObjectsIn(reply: string): JsonObject[] {
  const spans: { start: number; end: number }[] = [];
  const open: number[] = [];
  let inString = false;
  for (let at = 0; at < reply.length; at += 1) {
    const character = reply[at];
    if (inString && character === "\\") at += 1;
    else if (character === '"' && open.length > 0) inString = !inString;
    else if (character === "{" && !inString) open.push(at);
    else if (character === "}" && !inString && open.length > 0) {
      const start = open.pop()!;
      while (spans.length > 0 && spans.at(-1)!.start > start) spans.pop();
      spans.push({ start, end: at + 1 });
    }
  }
  return spans.flatMap((span) => {
    const fields = parseObject(reply.slice(span.start, span.end));
    return fields ? [{ ...span, fields }] : [];
  });
}

function valueOf(stated: unknown, scale: Scale): Value {
  if (typeof stated === "object") return null;
  if ("labels" in scale && scale.labels.includes(String(stated))) return String(stated);
  const leading = leadingValue(plain(String(stated)).trim(), scale);
  return leading && endsClause(leading.rest) ? leading.value : null;
}

/** Whether it names another maximum, or has a "total" that may be the maximum as well as the verdict. */
function isOffScale(fields: Fields, max: number): boolean {
  const scales = valuesAt(fields, SCALE_KEY).flatMap((scale) => JSON.stringify(scale).match(/\d+/g)?.at(-1) ?? []);
  const isOther = (value: unknown): boolean => typeof value === "object" || Number(value) !== max;
  if ([...valuesAt(fields, MAXIMUM_KEY), ...scales].some(isOther)) return true;
  return !valuesAt(fields, TOTAL_KEY).every(isOther) && valuesAt(fields, SCORE_KEYS[1]).some(isOther);
}

/** Undefined if the object states no verdict. */
export function verdictIn(fields: Fields, scale: Scale): Value | undefined {
  const stated = ("labels" in scale ? LABEL_KEYS : SCORE_KEYS)
    .map((key) => valuesAt(fields, key))
    .find((all) => all.length);
  if (!stated) return undefined;
  if ("max" in scale && isOffScale(fields, scale.max)) return null;
  const values = new Set(stated.map((each) => valueOf(each, scale)));
  return values.size === 1 ? [...values][0] : null;
}

export function reasonIn(fields: Fields): string | undefined {
  const texts = valuesAt(fields, REASON_KEY).flat();
  return texts.filter((text) => typeof text === "string").join("\n") || undefined;
}
