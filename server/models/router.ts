import { router } from "@/server/api/trpc";

export const providersRouter = router({});

export const modelsRouter = router({});
