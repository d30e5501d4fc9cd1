import { format, getFormatDateInfo, isValidFormat } from "numfmt";

const DATE = "yyyy-mm-dd";
const CHINESE_DATE = 'yyyy"年"m"月"d"日"';

function each(ids: number[], code: string): Record<number, string> {
  return Object.fromEntries(ids.map((id) => [id, code]));
}

/** Formats that a workbook names by number alone. Those that follow the reader's country are given one fixed form. */
export const BUILT_IN_FORMATS: Record<number, string> = {
  1: "0",
  2: "0.00",
  3: "#,##0",
  4: "#,##0.00",
  9: "0%",
  10: "0.00%",
  11: "0.00E+00",
  12: "# ?/?",
  13: "# ??/??",
  15: "d-mmm-yy",
  16: "d-mmm",
  17: "mmm-yy",
  18: "h:mm AM/PM",
  19: "h:mm:ss AM/PM",
  20: "h:mm",
  21: "h:mm:ss",
  22: `${DATE} hh:mm`,
  31: CHINESE_DATE,
  45: "mm:ss",
  46: "[h]:mm:ss",
  47: "mm:ss.0",
  48: "##0.0E+0",
  ...each([14, 30], DATE),
  ...each([27, 36, 50, 52, 57], 'yyyy"年"m"月"'),
  ...each([28, 29, 51, 53, 54, 58], 'm"月"d"日"'),
  ...each([32, 34, 55], 'h"时"mm"分"'),
  ...each([33, 35, 56], 'h"时"mm"分"ss"秒"'),
  ...each([5, 6, 37, 38, 41, 42], "#,##0;(#,##0)"),
  ...each([7, 8, 39, 40, 43, 44], "#,##0.00;(#,##0.00)"),
};

const DAYS_FROM_1900_TO_1904 = 1462;
const IN_FULL = new Intl.NumberFormat("en-US", { useGrouping: false, maximumSignificantDigits: 21 });

/** Every digit and no exponent, but 0.3 for the 0.30000000000000004 that arithmetic leaves. */
function inFull(stored: string): string {
  if (/^-?\d+$/.test(stored)) return stored;
  const value = Number(stored);
  const rounded = Number(value.toPrecision(12));
  return IN_FULL.format(rounded === Number(value.toPrecision(15)) ? rounded : value);
}

/** A cell's number, as its format prints it. */
export function printNumber(stored: string, code: string | undefined, countsFrom1904: boolean): string {
  if (!Number.isFinite(Number(stored))) return stored;
  if (!code || /^(general|@)$/i.test(code) || !isValidFormat(code)) return inFull(stored);
  const { year, month, day } = getFormatDateInfo(code);
  const shift = countsFrom1904 && (year || month || day) ? DAYS_FROM_1900_TO_1904 : 0;
  return format(code, Number(stored) + shift).trim();
}
