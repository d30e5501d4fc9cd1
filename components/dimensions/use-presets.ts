import { useLocale } from "next-intl";
import { trpc } from "@/components/trpc";
import type { Page } from "@/lib/schemas/common";
import type { Preset } from "@/lib/schemas/preset";

type PresetsQuery = { data: Page<Preset> | undefined; error: { message: string } | null; refetch: () => unknown };

/** Every preset, in the reader's language. */
export function usePresets(): PresetsQuery {
  return trpc.presets.list.useQuery({ limit: 1000, language: useLocale() }, { staleTime: Infinity });
}
