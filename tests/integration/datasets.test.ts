import { expect, test } from "vitest";
import { readQuestions, readRows } from "@/server/datasets/rows";
import { appForFile } from "../support/app";

const { admin } = await appForFile();

test("rows are stored in order, and the same question has the same hash", async () => {
  const chat = [
    { role: "user", content: "你好" },
    { role: "assistant", content: "hi" },
  ];
  const id = await admin.evaluationSet([
    { Prompt: "你好", Completion: "hi", topic: 1 },
    { prompt: "你好" },
    { messages: chat },
  ]);
  expect(await admin.list(`/datasets/${id}/rows`)).toMatchObject([
    { index: 0, messages: [chat[0]], completion: "hi", output: null, metadata: { topic: "1" } },
    { index: 1, completion: null },
    { index: 2, messages: [chat[0]], completion: "hi" },
  ]);
  const { positions, questions } = await readQuestions({ datasetId: id, number: 1 });
  expect([...positions]).toEqual([0, 1, 2]);
  expect([questions[0] === questions[1], questions[0] === questions[2]]).toEqual([false, true]);
  expect([...(await readRows({ datasetId: id, number: 1 }, [2, 7])).keys()]).toEqual([2]);
  await admin.delete(`/datasets/${id}`);
  await expect(admin.get(`/datasets/${id}`)).rejects.toMatchObject({ status: 404 });
});
