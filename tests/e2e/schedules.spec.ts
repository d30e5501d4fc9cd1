import { uniqueName } from "../support/client";
import { startModelServer } from "../support/model-server";
import { expect, expectAccessible, test } from "./support/fixtures";

test("a task becomes a schedule, whose trend marks a drop", async ({ page, admin }) => {
  let output = "right";
  const server = await startModelServer(() => output);
  const rows = Array.from({ length: 30 }, (_, n) => ({ prompt: `Question ${n}`, completion: "right" }));
  const runs = [{ datasetId: await admin.evaluationSet(rows), modelId: await admin.model(server, "m") }];
  const task = await admin.evaluate({
    runs,
    dimensionIds: [await admin.dimension({ type: "string_match", operator: "equals" })],
  });
  const name = uniqueName("Nightly");
  const dialog = page.getByRole("dialog");

  await page.goto(`/schedules?from=${task.id}`);
  await dialog.getByLabel("Name").fill(name);
  await dialog.getByLabel("Cron expression").fill("nightly");
  await expect(dialog).toContainText("not a cron expression");
  await dialog.getByLabel("Cron expression").fill("0 2 1 1 *");
  await expect(dialog).toContainText("At 02:00");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Create" }).click();
  await expect(page.getByRole("heading", { name })).toBeVisible();

  await page.getByRole("button", { name: "Run now" }).click();
  await expect(page.getByRole("table", { name: "Starts" })).toContainText("100.0");
  output = "wrong";
  await page.getByRole("button", { name: "Run now" }).click();
  await expect(page.getByText("worse than the time before by 100.0 points")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "See what regressed" }).click();
  await expect(page).toHaveURL(/\/compare\?baseline=/);
  server.close();
});

test("a webhook shows its secret once, and lists a test delivery", async ({ page }) => {
  const server = await startModelServer(() => "");
  const name = uniqueName("Chat room");
  const dialog = page.getByRole("dialog");

  await page.goto("/settings/webhooks");
  await page.getByRole("button", { name: "Add a webhook" }).click();
  await dialog.getByLabel("Name").fill(name);
  await dialog.getByLabel("URL").fill(server.baseUrl);
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Add", exact: true }).click();
  await expect(dialog.getByRole("textbox", { name: "Signing secret" })).toHaveValue(/^whsec_/);
  await dialog.getByRole("button", { name: "Done" }).click();

  const section = page.locator("section", { hasText: name });
  await section.getByRole("button", { name: "Send a test" }).click();
  await expect(section.getByRole("row", { name: /test Delivered/ })).toBeVisible();
  await expectAccessible(page);
  await section.getByRole("button", { name: `Actions for ${name}` }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await dialog.getByRole("button", { name: "Delete" }).click();
  await expect(section).toHaveCount(0);
  server.close();
});
