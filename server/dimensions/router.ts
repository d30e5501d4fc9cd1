import { router } from "@/server/api/trpc";

export const dimensionsRouter = router({});
