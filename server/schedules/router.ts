import { router } from "@/server/api/trpc";

export const schedulesRouter = router({});
