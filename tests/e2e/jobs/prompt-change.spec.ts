import { execFile } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { range } from "es-toolkit";
import { toJsonl, uniqueName } from "../../support/client";
import { startModelServer } from "../../support/model-server";
import { ROOT } from "../../support/paths";
import { choose, expect, expectAccessible, test } from "../support/fixtures";

const OLD_PROMPT = "Be helpful: show your working.";
const NEW_PROMPT = "Be helpful: answer in one line.";
const ASKS = {
  editing: (n) => `Shorten paragraph ${n} of my letter.`,
  sums: (n) => `What is ${n} times 37?`,
  travel: (n) => `Plan a walk of ${n} hours.`,
};
const QUESTIONS = Object.entries(ASKS).flatMap(([category, ask]) =>
  range(2, 14).map((n) => ({ category, turns: [ask(n), "Now say it another way."] })),
);

/** The new prompt makes the model guess at sums, and changes nothing else. */
function answer({ model, text }) {
  if (model !== "judge") return text.includes(NEW_PROMPT) && text.includes("times") ? "A guess." : "Step by step.";
  return JSON.stringify(
    text.includes("A guess.") ? { reason: "It guessed.", score: 1 } : { reason: "Good.", score: 5 },
  );
}

test("a prompt change is compared by category, and becomes a CI gate and a nightly schedule", async ({
  page,
  admin,
  appUrl,
}) => {
  const endpoint = await startModelServer(answer);
  const [name, model, dimension] = ["Shorter", "assistant", "Helpful"].map((prefix) => uniqueName(prefix));
  await admin.model(endpoint, "assistant", { name: model });
  const judgeModelId = await admin.model(endpoint, "judge");
  await admin.dimension({ type: "llm_numeric", judgeModelId, prompt: "Rate ${output} for ${prompt}" }, dimension);
  const dialog = page.getByRole("dialog");
  const file = test.info().outputPath("eval.yaml");

  async function fromTaskMenu(item) {
    await page.getByRole("button", { name: `Actions for ${name}` }).click();
    await page.getByRole("menuitem", { name: item }).click();
  }

  await test.step("upload the first turns", async () => {
    await page.goto("/tasks/new");
    await page.getByLabel("Task name").fill(name);
    await page.getByRole("button", { name: "Upload" }).click();
    const upload = { name: `${name}.jsonl`, mimeType: "application/jsonl", buffer: Buffer.from(toJsonl(QUESTIONS)) };
    await dialog.getByLabel("File", { exact: true }).setInputFiles(upload);
    await choose(dialog, "Prompt column", "turns[0]");
    await expect(dialog.getByRole("cell").first()).toHaveText(ASKS.editing(2));
    await dialog.getByRole("button", { name: "Import" }).click();
    await expect(page.getByRole("combobox", { name: "Evaluation set" })).toHaveText(name);
  });

  await test.step("run the model before and after", async () => {
    const [before, after] = [1, 2].map((number) => page.getByRole("group", { name: `Run ${number}` }));
    await choose(before, "Model", model);
    await before.getByText("Name, prompts and parameters").click();
    await before.getByLabel("Run name").fill("Before");
    await before.getByLabel("Its own system prompt").fill(OLD_PROMPT);
    await before.getByRole("button", { name: "Copy run 1" }).click();
    await after.getByLabel("Run name").fill("After");
    await after.getByLabel("Its own system prompt").fill(NEW_PROMPT);
    await page.getByRole("button", { name: "Dimensions" }).click();
    await page.getByText(dimension).click();
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Start the task" }).click();
    // A third of the rows fall from 100 to 20.
    await expect(page.getByRole("heading", { name: "Before is better than After by 26.7 points" })).toBeVisible();
  });

  await test.step("find the category that regressed", async () => {
    await page.getByRole("link", { name: "Compare After with the leader" }).click();
    await page.getByRole("button", { name: "By category" }).click();
    const groups = page.getByRole("table", { name: "By metadata" }).locator("tbody tr");
    await expect(groups).toHaveText([/^sums.*-80\.0.*Worse/, /^editing.*Too close/, /^travel.*Too close/]);
    await page.getByRole("button", { name: "Show regressed rows: sums, 12" }).click();
    await expect(page.getByText("It guessed.").first()).toBeVisible();
    await page.getByRole("link", { name, exact: true }).click();
  });

  await test.step("the downloaded gate passes the old prompt, and fails the new", async () => {
    await fromTaskMenu("Use as a CI gate");
    await expect(dialog.getByRole("group", { name: "eval.yaml" })).toContainText(OLD_PROMPT);
    await expectAccessible(page);
    const download = page.waitForEvent("download");
    await dialog.getByRole("link", { name: "Download eval.yaml" }).click();
    await (await download).saveAs(file);
    await page.keyboard.press("Escape");

    const env = { ASSAY_URL: appUrl, ASSAY_API_KEY: (await admin.account("editor")).apiKey };
    const gate = () => promisify(execFile)(process.execPath, [join(ROOT, "dist/assay.js"), "run", file], { env });
    expect((await gate()).stdout).toContain("Every gate holds.");
    await writeFile(file, (await readFile(file, "utf8")).replace(OLD_PROMPT, NEW_PROMPT));
    await expect(gate()).rejects.toMatchObject({ code: 1, stdout: expect.stringMatching(/Worse than Before.*-26\.7/) });
  });

  await test.step("repeat only the prompt that was kept, every night", async () => {
    await fromTaskMenu("Repeat on a schedule");
    await dialog.getByLabel("Name").fill(uniqueName("Nightly"));
    await choose(dialog, "Runs to repeat", "Before");
    await expect(dialog).toContainText("At 02:00, every day");
    await dialog.getByRole("button", { name: "Create" }).click();
    await page.getByRole("button", { name: "Run now" }).click();
    const starts = page.getByRole("table", { name: "Starts" });
    await expect(starts).toContainText(/Finished.*100\.0/);
    await expect(starts).not.toContainText("After");
  });
  endpoint.close();
});
