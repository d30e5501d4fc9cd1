import { router } from "@/server/api/trpc";

export const webhooksRouter = router({});
