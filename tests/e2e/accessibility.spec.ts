import { ADMIN } from "../support/installation";
import { restClient } from "../support/client";
import { pages } from "../support/routes";
import { expect, expectAccessible, signIn, test } from "./support/fixtures";

/** A task and a leaderboard from the sample, a schedule of that task, and a task that waits for labels. */
async function fill(admin) {
  const task = await admin.ended({ id: (await admin.post("/sample")).taskId });
  const { runs, dimensionIds, leaderboardId } = task.input;
  const schedule = await admin.post("/schedules", {
    name: "Yearly",
    cron: "0 0 1 1 *",
    timeZone: "UTC",
    task: { runs, dimensionIds },
  });
  const manual = await admin.dimension({ type: "manual_classification", passLabels: ["Good"], failLabels: ["Bad"] });
  const labelled = await admin.post("/tasks", { runs, dimensionIds: [manual], sampleSize: 2 });
  const share = await admin.post(`/leaderboards/${leaderboardId}/share`);
  const ids = {
    tasks: task.id,
    datasets: runs[0].datasetId,
    dimensions: dimensionIds[0],
    leaderboards: leaderboardId,
    schedules: schedule.id,
    annotation: labelled.id,
    share: share.url.split("/").at(-1),
  };
  return [
    ...pages.map(({ path }) => path.replace(/\[\w+\]/, ids[path.split("/")[1]])),
    ...["data", "statistics", "settings"].map((tab) => `/tasks/${task.id}?tab=${tab}`),
    `/compare?baseline=${task.runs[0].id}&candidate=${task.runs[1].id}`,
  ];
}

test("every page opens in Chinese with no error, and axe finds nothing serious in light or dark", async ({
  startInstallation,
  newVisitor,
}) => {
  test.setTimeout(400_000);
  const server = await startInstallation();
  const paths = await fill(restClient(ADMIN.apiKey, server));
  const page = await newVisitor({ baseURL: server.url, locale: "zh-CN" });
  const errors = [];
  page.on("pageerror", (error) => errors.push(`${page.url()}: ${error.message}`));
  await signIn(page, ADMIN);

  for (const path of paths) {
    expect((await page.goto(path, { waitUntil: "networkidle" })).status(), path).toBe(200);
    await expect(page.locator("html")).toHaveAttribute("lang", /^zh/);
    await expectAccessible(page);
  }
  expect(errors).toEqual([]);
});
