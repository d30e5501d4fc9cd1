import { router } from "@/server/api/trpc";

export const leaderboardsRouter = router({});
