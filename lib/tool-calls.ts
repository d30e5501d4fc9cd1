import { attempt } from "es-toolkit";
import { parse, stringify } from "lossless-json";

/**
 * Tool calls as the text that is graded, alike for a reference and a reply: `[{"name":…,"arguments":{…}}]`, with no
 * spacing and numbers as written. `arguments` is JSON text; where it is not valid, it stays a string.
 */
export function toolCallsText(calls: { name: string; arguments: string }[]): string {
  return stringify(
    calls.map((call) => {
      const [error, value] = attempt(() => parse(call.arguments.trim() || "{}"));
      return { name: call.name, arguments: error ? call.arguments : value };
    }),
  )!;
}
