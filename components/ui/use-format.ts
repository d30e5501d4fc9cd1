import { useFormatter } from "next-intl";
import { useMemo } from "react";

type Figure = number | null | undefined;
type Time = string | number | Date;

type Format = {
  /** With `digits`, exactly that many decimals; without, up to two. */
  number: (value: Figure, digits?: number) => string;
  /** A difference, with its sign. */
  signed: (value: Figure, digits?: number) => string;
  /** Takes a share from 0 to 1. */
  percent: (share: Figure, digits?: number) => string;
  duration: (milliseconds: Figure) => string;
  date: (time: Time) => string;
  dateTime: (time: Time) => string;
  relative: (time: Time) => string;
};

const NO_FIGURE = "-";
/** Each unit serves up to its limit, in milliseconds. */
const UNITS = [
  { unit: "millisecond", size: 1, limit: 1000 },
  { unit: "second", size: 1000, limit: 90_000 },
  { unit: "minute", size: 60_000, limit: 5_400_000 },
  { unit: "hour", size: 3_600_000, limit: Infinity },
];

/** Figures and times in the reader's language and time zone. A missing figure is a dash, never 0. */
export function useFormat(): Format {
  const intl = useFormatter();
  return useMemo(() => {
    function figure(
      value: Figure,
      digits?: number,
      options?: Pick<Intl.NumberFormatOptions, "style" | "signDisplay">,
    ): string {
      if (value == null) return NO_FIGURE;
      // One figure, added up in two orders, must not be 53.7 on one page and 53.8 on another.
      const steady = Number(value.toPrecision(12));
      return intl.number(steady, {
        minimumFractionDigits: digits ?? 0,
        maximumFractionDigits: digits ?? 2,
        ...options,
      });
    }
    return {
      number: (value, digits) => figure(value, digits),
      signed: (value, digits = 1) => figure(value, digits, { signDisplay: "exceptZero" }),
      percent: (share, digits = 1) => figure(share, digits, { style: "percent" }),
      duration(milliseconds) {
        if (milliseconds == null) return NO_FIGURE;
        const { unit, size } = UNITS.find(({ limit }) => milliseconds < limit)!;
        const amount = milliseconds / size;
        return intl.number(amount, { style: "unit", unit, maximumFractionDigits: amount < 10 ? 1 : 0 });
      },
      date: (time) => intl.dateTime(new Date(time), { dateStyle: "medium" }),
      dateTime: (time) => intl.dateTime(new Date(time), { dateStyle: "medium", timeStyle: "short" }),
      relative: (time) => intl.relativeTime(new Date(time), new Date()),
    };
  }, [intl]);
}
