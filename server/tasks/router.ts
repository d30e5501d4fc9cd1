import { router } from "@/server/api/trpc";

export const tasksRouter = router({});
