import { setTimeout as sleep } from "node:timers/promises";
import { range } from "es-toolkit";
import { expect, onTestFinished, test } from "vitest";
import { restClient, until } from "../support/client";
import { ADMIN, newInstallation } from "../support/installation";
import { startModelServer } from "../support/model-server";
import { serveOn } from "../support/server";

test("a killed server carries on by itself, keeps what it showed, and counts no row twice", async () => {
  const { env, remove } = await newInstallation();
  const provider = await startModelServer(({ text }) => sleep(20, text.endsWith("0") ? "no" : "yes"));
  let server = await serveOn(env);
  onTestFinished(() => server.stop().then(remove).finally(provider.close));
  const admin = () => restClient(ADMIN.apiKey, server);
  await expect(serveOn(env)).rejects.toThrow("did not start");

  const datasetId = await admin().evaluationSet(range(1000).map((n) => ({ prompt: `Q${n}`, completion: "yes" })));
  const runs = [{ datasetId, modelId: await admin().model(provider, "model", { maxConcurrency: 4 }) }];
  const task = await admin().post("/tasks", {
    runs,
    dimensionIds: [await admin().dimension({ type: "string_match", operator: "equals" })],
  });
  const done = async () => (await admin().get(`/tasks/${task.id}`)).runs[0].done;
  await until(async () => (await done()) > 300);
  const shown = await done();
  await server.stop("SIGKILL");

  server = await serveOn(env);
  expect(await done()).toBeGreaterThanOrEqual(shown);
  expect((await admin().ended(task)).runs[0]).toMatchObject({ done: 1000, score: 90, dimensions: [{ scored: 1000 }] });
  expect(provider.seen.calls.length).toBeLessThan(1300);
});
