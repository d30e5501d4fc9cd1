import { dataset, datasetName, fileOptions } from "@/lib/schemas/dataset";
import { streamRoute, type StreamRoute } from "@/server/api/stream-route";
import { createDataset } from "./create";
import { rowsIn } from "./import/file";
import { withUpload } from "./import/upload";

export const datasetStreams: StreamRoute[] = [
  streamRoute({
    permission: "write",
    endpoint: "POST /datasets/import",
    summary: "Import a file, sent as the body, as a new dataset",
    input: fileOptions.extend({ name: datasetName }),
    output: dataset,
    handle: async ({ input, request }) =>
      Response.json(await withUpload(request, (upload) => createDataset(input, rowsIn(upload, input)))),
  }),
];
