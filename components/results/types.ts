import type { RouterOutputs } from "@/components/trpc";

export type ShownTask = RouterOutputs["tasks"]["get"];
export type ShownRun = ShownTask["runs"][number];
export type ShownDimension = ShownTask["dimensions"][number];
