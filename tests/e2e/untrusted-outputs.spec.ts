import { range } from "es-toolkit";
import { expect, test } from "./support/fixtures";

const HTML = '<b id="injected">bold</b><script>window.ran = 1</script><img src="/pixel.png" onerror="window.ran = 1">';
const MARKDOWN = "![chart](/pixel.png) [click](javascript:window.ran=1)";
const ARABIC = "مرحبا بالعالم";
const HUGE = "many words ".repeat(90_000);
const OUTPUTS = [HTML, MARKDOWN, ARABIC, ...range(10).map(() => HUGE)];

test("HTML, scripts, images, right-to-left and megabytes of text show as text, and in part", async ({
  page,
  admin,
}) => {
  const runOf = async (outputs) => ({
    datasetId: await admin.resultSet(
      outputs.map((output, n) => ({ prompt: `Question ${n}`, completion: "ok", output })),
    ),
  });
  const task = await admin.evaluate({
    runs: [await runOf(OUTPUTS.map(() => "ok")), await runOf(OUTPUTS)],
    dimensionIds: [await admin.dimension({ type: "string_match", operator: "equals" })],
  });
  const loaded = [];
  page.on("request", (request) => request.url().includes("pixel.png") && loaded.push(request.url()));

  async function expectHarmless(mostText) {
    await expect(page.locator("#injected, main img, [role=dialog] img, a[href^=javascript]")).toHaveCount(0);
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
    expect(await page.evaluate(() => document.body.innerText.length)).toBeLessThan(mostText);
    expect(loaded).toEqual([]);
  }

  await test.step("the table", async () => {
    const rows = page.waitForResponse(/results\.questions/);
    await page.goto(`/tasks/${task.id}?tab=data`);
    await expect(page.getByText(HTML)).toBeVisible();
    await expect(page.getByText(ARABIC)).toHaveCSS("direction", "rtl");
    expect((await (await rows).body()).length).toBeLessThan(100_000);
    await expectHarmless(10_000);
  });

  await test.step("the drawer", async () => {
    const drawer = page.getByRole("dialog");
    await page.getByRole("cell", { name: "Question 0" }).click();
    for (const text of [HTML, "![chart](/pixel.png)", ARABIC, "many words"]) {
      await expect(drawer.getByText(text).first()).toBeVisible();
      await expectHarmless(40_000);
      await drawer.getByRole("button", { name: "Next" }).click();
    }
  });

  await test.step("the comparison", async () => {
    await page.goto(`/compare?baseline=${task.runs[0].id}&candidate=${task.runs[1].id}`);
    await expect(page.getByText("many words").first()).toBeVisible();
    await expectHarmless(250_000);
  });
});
