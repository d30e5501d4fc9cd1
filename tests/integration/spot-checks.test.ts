import { expect, test } from "vitest";
import { disagreementsOf } from "@/server/annotation/disagreements";
import { labelAll, next, numberOf, refused, rows, submit } from "../support/annotation";
import { appForFile } from "../support/app";
import { startModelServer } from "../support/model-server";

const { admin } = await appForFile();
const figures = async (task) => (await admin.get(`/tasks/${task.id}`)).runs[0].dimensions;

test("a spot check stands beside the judge's scores, grows without repeating a row, and lists the differences", async () => {
  const [person, outsider] = [await admin.account("annotator"), await admin.account("annotator")];
  let isStalled = false;
  const server = await startModelServer(({ text }) =>
    isStalled
      ? new Promise(() => {})
      : JSON.stringify({ reason: "secret", score: /question \d*[02468]\b/.test(text) ? 5 : 1 }),
  );
  const dimensionId = await admin.dimension({
    type: "llm_numeric",
    judgeModelId: await admin.model(server, "judge"),
    prompt: "${prompt} ${output} ${metadata.Region}",
  });
  const task = await admin.evaluate({
    runs: [{ datasetId: await admin.resultSet(rows(40, "answer", { region: "north", model: "secret" })) }],
    dimensionIds: [dimensionId],
  });
  const draw = (size, id = dimensionId) =>
    admin.post(`/runs/${task.runs[0].id}/spot-checks`, { dimensionId: id, size, annotatorIds: [person.id] });
  const choose = (item) => (numberOf(item) % 4 === 0 ? 4 : 0.5);

  await refused(draw(5, "nothing"), 400);
  const { id } = await draw(10);
  await refused(next(outsider, task), 403);
  await refused(submit(person, await next(person, task), 6), 400, "from 0 to 5");
  const items = await labelAll(person, task, choose);
  expect(items[0].metadata).toEqual([{ name: "Region", value: "north" }]);
  expect(JSON.stringify(items)).not.toContain("secret");
  expect(await figures(task)).toMatchObject([{ spotCheck: null }]);

  expect(await draw(100)).toMatchObject({ id, size: 40, labelled: 10 });
  await refused(draw(1), 409);
  items.push(...(await labelAll(person, task, choose)));
  expect(new Set(items.map(numberOf)).size).toBe(40);
  expect(await figures(task)).toMatchObject([
    { passRate: 0.5, spotCheck: { labelled: 40, agreement: 0.75, passRate: 0.25 } },
  ]);
  expect(await admin.get(`/spot-checks/${id}`)).toMatchObject({
    kappa: 0.5,
    spearman: expect.closeTo(1 / Math.sqrt(3), 12),
  });
  const differences = await admin.list(`/spot-checks/${id}/disagreements`, { limit: "4" });
  expect(differences.map(({ sample }) => numberOf(sample) % 4)).toEqual(Array(10).fill(2));
  expect(await disagreementsOf(dimensionId, 1)).toMatchObject([
    { judge: { value: 5, reason: "secret" }, person: { value: 0.5, passed: false } },
  ]);

  const race = { runs: task.input.runs.concat(task.input.runs), dimensionIds: [dimensionId], stopWhenDecided: true };
  isStalled = true;
  const racing = await admin.post("/tasks", race);
  await refused(
    admin.post(`/runs/${racing.runs[0].id}/spot-checks`, { dimensionId, size: 5, annotatorIds: [person.id] }),
    409,
    "stops when decided",
  );
  await admin.post(`/tasks/${racing.id}/terminate`);

  await admin.delete(`/spot-checks/${id}`);
  expect(await figures(task)).toMatchObject([{ passRate: 0.5, spotCheck: null }]);
});
