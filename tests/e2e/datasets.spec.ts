import { uniqueName } from "../support/client";
import { workbookOf } from "../support/workbook";
import { choose, expect, expectAccessible, test } from "./support/fixtures";

async function chooseFile(page, name, buffer) {
  await page.goto("/datasets");
  await page.getByRole("button", { name: "New dataset" }).first().click();
  await page.getByLabel("File", { exact: true }).setInputFiles({ name, buffer, mimeType: "application/octet-stream" });
  return page.getByRole("dialog");
}

test("a workbook is previewed, mapped and imported, and its rows are edited", async ({ page }) => {
  const name = uniqueName("Questions");
  const rows = [
    ["Support questions"],
    ["Question", "Answer", "Topic"],
    ["Agent number?", "007", "staff"],
    ["价格是多少？", 1.5, "billing"],
  ];
  const dialog = await chooseFile(
    page,
    `${name}.xlsx`,
    await workbookOf({ Notes: [["Read me"], ["first"]], March: rows }),
  );

  await choose(dialog, "Sheet", "March");
  await expect(dialog.getByRole("alert")).toContainText("The columns are: Question, Answer, Topic");
  await expect(dialog.getByRole("button", { name: "Import" })).toBeDisabled();
  await choose(dialog, "Prompt column", "Question");
  await choose(dialog, "Reference column", "Answer");
  await expect(dialog.getByRole("columnheader", { name: "Answer" })).toContainText("Reference");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Import" }).click();

  await expect(page.getByRole("heading", { name })).toBeVisible();
  await expect(page.getByRole("row", { name: "Agent number?" })).toContainText("007");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Open row 2" }).click();
  await dialog.getByRole("button", { name: "Edit" }).click();
  await dialog.getByLabel("Reference").fill("1.50 元");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("row", { name: "价格是多少？" })).toContainText("1.50 元");

  await choose(page, "Version", "Version 1");
  await expect(page.getByRole("cell", { name: "1.5", exact: true })).toBeVisible();
  await expect(page.getByRole("button", { name: "Add a row" })).toBeHidden();
});

test("a fault deep in a large file is shown by its line, and nothing is kept", async ({ page, admin }) => {
  const name = uniqueName("Broken");
  const lines = (count) => `${"word ".repeat(200)},answer\n`.repeat(count);
  const dialog = await chooseFile(
    page,
    `${name}.csv`,
    Buffer.from(`Prompt,Completion\n${lines(500)}a,b,c\n${lines(15_000)}`),
  );
  await dialog.getByRole("button", { name: "Import" }).click();
  await expect(dialog.getByRole("alert")).toContainText("Line 502: The row has 3 cells");
  expect(await admin.list("/datasets", { search: name })).toEqual([]);
});

test("of several files, one that is refused holds up the rest until it is mapped", async ({ page, admin }) => {
  const name = uniqueName("Batch");
  const files = ["Prompt,Output\na,b\n", "Question,Output\nc,d\n"].map((text, place) => ({
    name: `${name}-${place}.csv`,
    mimeType: "text/csv",
    buffer: Buffer.from(text),
  }));
  await page.goto("/datasets");
  await page.getByRole("button", { name: "New dataset" }).first().click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("File", { exact: true }).setInputFiles(files);
  await dialog.getByRole("button", { name: "Make it an inference result set" }).click();
  await dialog.getByRole("button", { name: "Import 2 files" }).click();
  await expect(dialog.getByText("One file was imported")).toBeVisible();
  await expect(dialog.getByRole("alert")).toContainText(`Nothing was imported from ${name}-1.csv`);

  await expect(dialog.getByRole("columnheader", { name: "Question" })).toBeVisible();
  await choose(dialog, "Prompt column", "Question");
  await dialog.getByRole("button", { name: "Import", exact: true }).click();
  await page.getByRole("button", { name: "New task" }).click();
  await expect(page.getByRole("combobox", { name: "Inference result set" })).toHaveText([`${name}-0`, `${name}-1`]);
  expect(await admin.list("/datasets", { search: name })).toHaveLength(2);
});

test("rows are typed in, and the dataset is deleted", async ({ page }) => {
  const name = uniqueName("Typed");
  await page.goto("/datasets");
  await page.getByRole("button", { name: "New dataset" }).first().click();
  await page.getByRole("radio", { name: "Type rows" }).click();
  await page.getByLabel("Prompt of row 1").fill("What is 2 + 2?");
  await page.getByRole("textbox", { name: "Name", exact: true }).fill(name);
  await page.getByRole("button", { name: "Create", exact: true }).click();
  await expect(page.getByRole("cell", { name: "What is 2 + 2?" })).toBeVisible();

  await page.getByRole("button", { name: `Actions for ${name}` }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await expect(page.getByRole("dialog")).toContainText("Its one row will be deleted");
  await page.getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("heading", { name: "Datasets" })).toBeVisible();
  await expect(page.getByRole("link", { name })).toBeHidden();
});
