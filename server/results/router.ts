import { router } from "@/server/api/trpc";

export const resultsRouter = router({});
