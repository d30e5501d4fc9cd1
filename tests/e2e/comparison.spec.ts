import { uniqueName } from "../support/client";
import { choose, expect, expectAccessible, test } from "./support/fixtures";

/** A finished task of three runs on 60 questions, which get the first 60, 58 and 30 of them right. */
async function threeRuns(admin) {
  const dimension = uniqueName("Exact");
  const dimensionIds = [await admin.dimension({ type: "string_match", operator: "ends_with" }, dimension)];
  const runs = await Promise.all(
    Object.entries({ Alder: 60, Birch: 58, Cedar: 30 }).map(async ([name, right]) => {
      const rows = Array.from({ length: 60 }, (_, at) => ({
        Prompt: `Private question ${at}`,
        Completion: "yes",
        Output: `The answer is ${at < right ? "yes" : "no"}`,
        topic: at < 30 ? "Easy" : "Hard",
      }));
      return { name, datasetId: await admin.resultSet(rows) };
    }),
  );
  return { dimension, task: await admin.evaluate({ name: uniqueName("Trees"), runs, dimensionIds }) };
}

test("a task opens on its verdict, and a comparison shows where a run regressed", async ({ page, admin }) => {
  const { task } = await threeRuns(admin);
  await page.goto(`/tasks/${task.id}`);
  await expect(page.getByRole("heading", { name: "Alder leads, but cannot be told from Birch" })).toBeVisible();
  await expect(page.getByText(/About \d+ more rows would probably tell/)).toBeVisible();

  await page.getByRole("link", { name: "Compare Cedar with the leader" }).click();
  await expect(page.getByRole("heading", { name: "Alder is better than Cedar by 50.0 points" })).toBeVisible();
  await choose(page, "Metadata column", "topic");
  await expect(page.getByRole("row", { name: /^Easy/ })).toContainText("Too close to call");
  await expect(page.getByRole("row", { name: /^Hard/ })).toContainText("Worse");
  await page.getByRole("button", { name: "Show regressed rows: Hard, 30" }).click();
  await expect(page.getByRole("button", { name: /Show every group/ })).toBeVisible();
  await expect(page.getByRole("deletion").first()).toHaveText("yes");
  await expect(page.getByRole("insertion").first()).toHaveText("no");
  await expectAccessible(page);

  await page.getByRole("button", { name: /^Candidate/ }).click();
  await page.getByRole("searchbox").fill(task.name);
  await page.getByRole("group", { name: task.name }).getByRole("button", { name: /Birch/ }).click();
  await expect(page.getByRole("heading", { name: "Too close to call" })).toBeVisible();
});

test("a leaderboard is shared to a phone that is signed out, until its link is revoked", async ({
  page,
  admin,
  newVisitor,
}) => {
  const { task, dimension } = await threeRuns(admin);
  const name = uniqueName("Board");
  await page.goto("/leaderboards");
  await page.getByRole("button", { name: "New leaderboard" }).first().click();
  await page.getByRole("textbox", { name: "Name" }).fill(name);
  await page.getByRole("button", { name: "Dimensions" }).click();
  await page.getByRole("menuitemcheckbox", { name: dimension }).click();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Create" }).click();

  await page.getByRole("button", { name: "Add tasks" }).click();
  await page.getByRole("checkbox", { name: task.name }).check();
  await page.getByRole("button", { name: "Add 1 task" }).click();
  await expect(page.getByRole("row", { name: /Birch/ })).toContainText("Tied with the leader");
  await expect(page.getByRole("heading", { name: "Dimensions side by side" })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Share" }).click();
  await page.getByRole("button", { name: "Create link" }).click();
  const url = await page.getByRole("textbox", { name: "Share link" }).inputValue();

  const phone = await newVisitor({ viewport: { width: 360, height: 740 } });
  const html = await (await phone.goto(url)).text();
  expect(html).toContain("Cedar");
  expect(html).not.toMatch(/Private question|The answer is|admin@example|costPerThousand\\?":(null|\d)/);
  await expect(phone.getByRole("heading", { name })).toBeVisible();
  await expect(phone.getByRole("row", { name: /Cedar/ }).getByText("50.0", { exact: true })).toBeInViewport({
    ratio: 1,
  });
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await expectAccessible(phone);

  await page.getByRole("button", { name: "Revoke link" }).click();
  await expect(page.getByRole("button", { name: "Create link" })).toBeVisible();
  expect((await phone.reload()).status()).toBe(404);
  await expect(phone.getByRole("heading", { name: "This link does not work" })).toBeVisible();
});

test("a task graded the old way is brought up to date, and joins the ranking", async ({ page, admin }) => {
  const { task } = await threeRuns(admin);
  const { runs, dimensionIds } = task.input;
  const board = await admin.post("/leaderboards", { name: uniqueName("Board"), dimensionIds });
  await admin.post(`/leaderboards/${board.id}/tasks`, { taskIds: [task.id] });
  await admin.patch(`/dimensions/${dimensionIds[0]}`, { config: { type: "string_match", operator: "contains" } });
  await admin.evaluate({ runs: [{ ...runs[0], name: "Damson" }], dimensionIds, leaderboardId: board.id });

  await page.goto(`/leaderboards/${board.id}`);
  await expect(page.getByText(/Graded differently from group 1/)).toBeVisible();
  await page.getByRole("button", { name: "Bring up to date" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Bring up to date" }).click();
  await expect(page.getByText("4 runs on 60 questions")).toBeVisible();
  await expect(page.getByRole("table")).toHaveCount(1);
  await expect(page.getByRole("row", { name: /Cedar/ }).getByRole("cell").first()).toHaveText("4");
});
