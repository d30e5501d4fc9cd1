import { router } from "@/server/api/trpc";

export const datasetsRouter = router({});
