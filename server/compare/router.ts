import { router } from "@/server/api/trpc";

export const compareRouter = router({});
