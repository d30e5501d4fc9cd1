import { expect, expectAccessible, test } from "./support/fixtures";

test("the language and the theme can be switched, and are remembered", async ({ page }) => {
  await page.goto("/tasks");
  await page.getByRole("button", { name: "Theme" }).click();
  await page.getByRole("menuitemradio", { name: "Dark" }).click();
  await page.getByRole("button", { name: "Language" }).click();
  await page.getByRole("menuitemradio", { name: "简体中文" }).click();
  await expect(page.getByRole("heading", { name: "评测任务" })).toBeVisible();

  await page.reload();
  await expect(page).toHaveTitle("评测任务 · Assay");
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
  await expect(page.locator("html")).toContainClass("dark");
});

test("on a phone the rail folds into a menu, from which one can sign out", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.goto("/tasks/new");
  await expect(page.getByLabel("Task name")).toBeVisible();
  await expect(page.getByRole("link", { name: "Datasets" })).toBeHidden();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await page.getByRole("button", { name: "Menu" }).click();
  await expectAccessible(page);
  await page.getByRole("button", { name: "admin", exact: true }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await page.waitForURL("/sign-in");
  await page.goto("/tasks");
  await expect(page).toHaveURL(/\/sign-in/);
});
