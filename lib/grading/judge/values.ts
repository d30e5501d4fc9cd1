import type { Scale } from "./request";

/** A score or a label. Null where one is stated but cannot be used: out of range, on another scale, or one of two. */
export type Value = number | string | null;

/** A value at the start of some text, and what follows it. */
type Leading = { value: Value; rest: string };

/** Without Markdown emphasis, case, or the full-width forms of Chinese and Japanese text. */
export function plain(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\*|__|\r/g, "")
    .replace(/[ \t]+/g, " ");
}

const OPENERS = /^[ "'`“‘「『【[(<_]*/;
const CLOSERS = /^["'`”’」』】\])>_]*/;
const NUMBER = /^([-−]?\d+(?:\.\d+)?)(?: ?(?:points?\b|stars?\b|分|点|星))?/;
const MAXIMUM =
  /^[\] ,(]*(?:\/|out of|of(?= \d+ ?(?:$|[.,;)]))|满分为?:?|max(?:imum)?:?|on a (?:scale (?:of|from) )?(?:\d+ ?(?:-|–|to) ?)?) ?(\d+(?:\.\d+)?)(?:(?:-| )?(?:points?\b|stars?\b|分))?(?: scale)?\)?/;
/** "3-4", "3 or 4", "3,5", "80%" */
const NOT_ONE_NUMBER = /^(?: ?(?:[-–~/]|or|to|或|到|至) ?\d|[,.:]\d| ?[%+?])/;
const ALTERNATIVE = /^ ?(?:[/|,、]|or\b|and\b|或者?|还是)/;

function leadingNumber(text: string, { min, max }: { min: number; max: number }): Leading | null {
  const number = NUMBER.exec(text);
  if (!number) return null;
  const value = Number(number[1].replace("−", "-"));
  const after = text.slice(number[0].length);
  const maximum = MAXIMUM.exec(after);
  const rest = after.slice(maximum?.[0].length).replace(CLOSERS, "");
  if (NOT_ONE_NUMBER.test(rest)) return { value: null, rest: "" };
  const usable = value >= min && value <= max && (!maximum || Number(maximum[1]) === max);
  return { value: usable ? value : null, rest };
}

function longestLabel(line: string, labels: string[]): Leading | null {
  // A label may itself start with a bracket or a quote.
  for (const text of [line.trimStart(), line.replace(OPENERS, "")]) {
    const [label, rival] = labels
      .filter((each) => plain(each) && text.startsWith(plain(each)))
      .sort((a, b) => plain(b).length - plain(a).length);
    if (label === undefined) continue;
    const alike = rival !== undefined && plain(rival) === plain(label);
    return { value: alike ? null : label, rest: text.slice(plain(label).length).replace(CLOSERS, "") };
  }
  return null;
}

function leadingLabel(line: string, labels: string[]): Leading | null {
  const first = longestLabel(line, labels);
  const joint = first && ALTERNATIVE.exec(first.rest);
  const second = joint && longestLabel(first.rest.slice(joint[0].length), labels);
  return second && endsClause(second.rest) ? { value: null, rest: "" } : first;
}

/** Whether what follows a value leaves it standing, as "." does and "of its 4 steps" or "able" does not. */
export function endsClause(rest: string): boolean {
  if (/^ ?[:?-] ?(?:no|false|否)(?![a-z ])/.test(rest)) return false;
  return /^(?: ?(?:$|[,;:!(。、—–|}]|\.(?!\w)|\p{Extended_Pictographic}|[✓✗])| - | (?:because|since)\b| ?(?:reason|rationale|explanation|理由):)/u.test(
    rest,
  );
}

/** Whether nothing but a full stop follows. */
export function endsLine(rest: string): boolean {
  return /^[ .。!]*$/.test(rest);
}

/** The score or label that a line of plain text starts with. */
export function leadingValue(line: string, scale: Scale): Leading | null {
  return "labels" in scale ? leadingLabel(line, scale.labels) : leadingNumber(line.replace(OPENERS, ""), scale);
}
