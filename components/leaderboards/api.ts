import type { RouterOutputs } from "@/components/trpc";

export type BoardSummary = RouterOutputs["leaderboards"]["list"]["items"][number];
export type BoardDialogProps = { board: BoardSummary; onClose: () => void };
