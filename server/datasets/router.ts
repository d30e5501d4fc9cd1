import { z } from "zod";
import { byId, pageOf } from "@/lib/schemas/common";
import { dataset, datasetListInput, datasetRow, rowListInput } from "@/lib/schemas/dataset";
import { route, router } from "@/server/api/trpc";
import { deleteDataset } from "./delete";
import { getDataset, listDatasets, listRows } from "./queries";

export const datasetsRouter = router({
  list: route("read", "GET /datasets", "List datasets")
    .input(datasetListInput)
    .output(pageOf(dataset))
    .query(({ input }) => listDatasets(input)),
  get: route("read", "GET /datasets/{id}", "Get a dataset")
    .input(byId)
    .output(dataset)
    .query(({ input }) => getDataset(input.id)),
  delete: route("write", "DELETE /datasets/{id}", "Delete a dataset that no task uses")
    .input(byId)
    .output(z.void())
    .mutation(({ input }) => deleteDataset(input.id)),
  rows: route("read", "GET /datasets/{id}/rows", "List a dataset's rows, in order")
    .input(rowListInput)
    .output(pageOf(datasetRow))
    .query(({ input }) => listRows(input)),
});
