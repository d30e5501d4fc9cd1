import { expect, test } from "vitest";
import { appForFile } from "../support/app";

const { admin } = await appForFile();

const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
const TOO_DEEP = { status: 400, message: expect.stringContaining("nested more than 200 levels") };

async function promptsIn(file, filename) {
  const { id } = await admin.upload(file, { filename });
  return (await admin.list(`/datasets/${id}/rows`)).map(({ messages }) => messages[0].content);
}

test.each([201, 3500, 20_000])("JSON nested %d deep is refused by name", async (depth) => {
  await expect(admin.post("/dimensions", `{"name": ${nested(depth)}}`)).rejects.toMatchObject(TOO_DEEP);
  await expect(admin.upload(`{"prompt": "a", "tree": ${nested(depth)}}`)).rejects.toMatchObject(TOO_DEEP);
});

test("JSON Lines files that were joined may each have a byte-order mark", async () => {
  expect(await promptsIn('\uFEFF{"prompt": "a"}\n\uFEFF{"prompt": "b"}\n', "rows.jsonl")).toEqual(["a", "b"]);
});

test("a code fence is a row, unless the table is inside one", async () => {
  expect(await promptsIn("Prompt\na\n```\n", "rows.csv")).toEqual(["a", "```"]);
  expect(await promptsIn("Here it is:\n```csv\nPrompt,Completion\na,b\n```\n", "rows.csv")).toEqual(["a"]);
});
