import { router } from "@/server/api/trpc";

export const annotationRouter = router({});
