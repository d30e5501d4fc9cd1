import { useFormat } from "@/components/ui/use-format";

type Points = (share: number | null | undefined) => string;

/** A figure near zero gets the decimals that it needs, so that a real difference never reads as 0.0. */
function digitsFor(share: number | null | undefined): number {
  return !share || Math.abs(share) < 1e-8 ? 1 : Math.max(1, Math.ceil(-Math.log10(200 * Math.abs(share))));
}

/** Writes a score or a difference from the 0–1 scale as points out of 100. */
export function usePoints(): { plain: Points; signed: Points } {
  const format = useFormat();
  return {
    plain: (share) => format.number(share && 100 * share, digitsFor(share)),
    signed: (share) => format.signed(share && 100 * share, digitsFor(share)),
  };
}
