import type { StreamRoute } from "@/server/api/stream-route";

export const datasetStreams: StreamRoute[] = [];
