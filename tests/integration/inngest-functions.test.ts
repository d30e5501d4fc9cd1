import { InngestTestEngine } from "@inngest/test";
import { range } from "es-toolkit";
import { Inngest } from "inngest";
import { expect, test } from "vitest";
import { GET } from "@/app/api/inngest/route";
import { sql } from "@/server/db";
import { driver } from "@/server/engine/driver";
import { createFunctions } from "@/server/engine/drivers/inngest";
import { appForFile } from "../support/app";

const { admin } = await appForFile();
// Tasks are left for these tests to drive.
driver().start = async () => {};

let sent = [];
const inngest = new Inngest({
  id: "assay",
  eventKey: "test",
  isDev: true,
  checkpointing: false,
  async fetch(_, { body }) {
    sent.push(...JSON.parse(body));
    return Response.json({ ids: [], status: 200 });
  },
});
const functions = createFunctions(inngest);

/** Runs a function on an event, and returns the events that it sends. */
async function run(name, event = undefined) {
  sent = [];
  const { error } = await new InngestTestEngine({ function: functions[name] }).execute(event && { events: [event] });
  expect(error).toBeUndefined();
  return sent.map(({ name, data }) => ({ name, data }));
}

async function newTask(rows) {
  const datasetId = await admin.resultSet(
    range(rows).map((n) => ({ prompt: `Q${n}`, completion: "yes", output: n % 5 ? "yes" : "no" })),
  );
  const dimensionIds = [await admin.dimension({ type: "string_match", operator: "equals" })];
  const { id } = await admin.post("/tasks", { runs: [{ datasetId }], dimensionIds });
  return { id, started: { name: "assay/task.started", data: { taskId: id } } };
}

test("a task runs step by step to its end, and counts nothing twice when every event comes twice", async () => {
  const { id, started } = await newTask(4000);
  const batches = await run("task", started);
  expect(await run("task", started)).toEqual(batches);
  for (const batch of batches) {
    const next = await run("batch", batch);
    await run("batch", batch);
    batches.push(...next);
  }
  expect(batches.length).toBeGreaterThan(3);
  expect(await admin.get(`/tasks/${id}`)).toMatchObject({
    status: "FINISH",
    runs: [{ done: 4000, score: 80, dimensions: [{ scored: 4000 }] }],
  });
});

test("a terminated task's batches do nothing", async () => {
  const { id, started } = await newTask(10);
  const [batch] = await run("task", started);
  await admin.post(`/tasks/${id}/terminate`);
  expect(await run("batch", batch)).toEqual([]);
  expect(await admin.get(`/tasks/${id}`)).toMatchObject({ status: "ABORTED", runs: [{ done: 0 }] });
});

test("the tick sends a task again only once it has stalled", async () => {
  await driver().stop();
  const { id, started } = await newTask(10);
  expect(await run("tick")).toEqual([]);
  await sql(`UPDATE "Task" SET "workedAt" = now() - interval '2 minutes' WHERE id = $1`, [id]);
  expect(await run("tick")).toEqual([started]);
});

test("the route is closed unless Inngest is configured", async () => {
  expect((await GET(new Request("http://127.0.0.1/api/inngest"))).status).toBe(404);
});
