import { expect, test } from "vitest";
import { curlOf, operationsOf } from "@/lib/reference/operations";
import { appRouter } from "@/server/api/router";
import { streamRoutes } from "@/server/api/streams";
import { appForFile } from "../support/app";

const { admin } = await appForFile();

test("health needs no key", async () => {
  expect(await admin.as(null).get("/health")).toEqual({ status: "ok" });
});

test("an unknown route is a 404 with a message", async () => {
  await expect(admin.get("/nothing")).rejects.toMatchObject({ status: 404, message: "This route does not exist." });
});

test("the OpenAPI document needs no key, and names every route", async () => {
  const document = await admin.as(null).get("/openapi.json");
  const declared = Object.values(appRouter._def.procedures).map(
    ({ _def: { meta } }) => `${meta.openapi.method} ${meta.openapi.path}`,
  );
  const operations = operationsOf(document);
  expect(operations.map(({ method, path }) => `${method} ${path}`).sort()).toEqual(
    [...declared, ...streamRoutes.map(({ endpoint }) => endpoint)].sort(),
  );
  expect(new Set(operations.map(({ id }) => id)).size).toBe(operations.length);
  expect(document.paths["/providers"].post["x-roles"]).toEqual(["admin"]);
  const references = JSON.stringify(document).match(/(?<=#\/components\/schemas\/)[^"]+/g);
  expect([...new Set(references)].sort()).toEqual(Object.keys(document.components.schemas).sort());
});

test("the reference offers a command for each route", async () => {
  const operations = operationsOf(await admin.get("/openapi.json"));
  const commands = Object.fromEntries(operations.map((each) => [`${each.method} ${each.path}`, curlOf(each, "")]));
  expect(commands["GET /health"]).toBe('curl "/health"');
  expect(commands["POST /tasks"]).toContain(
    `-d '{"runs":[{"datasetId":"DATASET_ID"}],"dimensionIds":["DIMENSION_ID"]}'`,
  );
  expect(commands["POST /datasets/import"]).toMatch(/filename=FILENAME[^]*--data-binary @FILE/);
});
