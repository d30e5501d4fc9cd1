import { parse, TYPE } from "@formatjs/icu-messageformat-parser";
import { flattenObject, mapValues, uniq } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { MESSAGES } from "@/lib/messages";

const { en, zh } = mapValues(MESSAGES, (messages) => flattenObject(messages));

/** Each argument and tag, and the cases of each select. Plural cases differ by language. */
function placeholdersIn(elements) {
  return elements.flatMap(({ type, value, options = {}, children = [] }) => {
    if (type === TYPE.literal || type === TYPE.pound) return [];
    const cases = type === TYPE.select ? Object.keys(options).map((name) => `${value}=${name}`) : [];
    const inner = [...children, ...Object.values(options).flatMap((option) => option.value)];
    return [type === TYPE.tag ? `<${value}>` : value, ...cases, ...placeholdersIn(inner)];
  });
}

const placeholdersOf = (message) => uniq(placeholdersIn(parse(message))).sort();

function parses(message) {
  try {
    return parse(message).length > 0;
  } catch {
    return false;
  }
}

describe("messages", () => {
  test("both languages have the same ones", () => {
    expect(Object.keys(zh).sort()).toEqual(Object.keys(en).sort());
  });

  test.each(Object.entries({ en, zh }))("each is valid ICU in %s", (_, messages) => {
    expect(Object.entries(messages).filter(([, message]) => !parses(message))).toEqual([]);
  });

  test("each has the same placeholders in both languages", () => {
    expect(mapValues(zh, placeholdersOf)).toEqual(mapValues(en, placeholdersOf));
  });

  test("no English sentence is left in the Chinese", () => {
    const untranslated = Object.entries(zh).filter(
      ([, message]) => !/\p{Script=Han}/u.test(message) && /[a-z]+ [a-z]+ [a-z]+/i.test(message),
    );
    expect(untranslated).toEqual([]);
  });

  test.each([
    ["新建", "创建"],
    ["不通过", "未通过"],
    ["评估任务", "评测任务"],
    ["评估模型", "裁判模型"],
    ["提示词", "Prompt"],
    ["基线", "基准"],
  ])("the Chinese never says %s for %s", (synonym) => {
    expect(Object.entries(zh).filter(([, message]) => message.includes(synonym))).toEqual([]);
  });
});
