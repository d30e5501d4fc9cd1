import type { Findings } from "@/lib/schemas/annotation-report";

export type Trust = "tooEarly" | "oneSided" | "yes" | "probably" | "partly" | "no";

/**
 * Whether a judge can replace people. The share that agrees is not enough alone: where nearly everything passes, a
 * judge that passes everything has it too, and only kappa tells.
 */
export function trustOf(check: Pick<Findings, "corrected" | "agreement" | "agreementInterval" | "kappa">): Trust {
  const { corrected, agreement, agreementInterval, kappa } = check;
  if (!corrected || agreement === null || !agreementInterval) return "tooEarly";
  if (kappa === null) return "oneSided";
  if (kappa < 0.4) return "no";
  if (kappa < 0.6 || agreement < 0.9) return "partly";
  return agreementInterval[0] >= 0.9 ? "yes" : "probably";
}
