import { uniqueName } from "../support/client";
import { refusal, startModelServer } from "../support/model-server";
import { choose, expect, expectAccessible, test } from "./support/fixtures";

test("an admin connects a provider, mends its key, and tests a model", async ({ page }) => {
  const answer = ({ headers }) =>
    headers.authorization === "Bearer sk-right" ? "Hello there" : refusal(401, "invalid_api_key");
  const server = await startModelServer(answer, { models: ["qwen-max", "qwen-plus"] });
  const name = uniqueName("Provider");
  const dialog = page.getByRole("dialog");

  await page.goto("/settings/models");
  await page.getByRole("button", { name: "Connect a provider" }).click();
  await choose(dialog, "Service", "vLLM");
  await dialog.getByLabel("Name").fill(name);
  await dialog.getByLabel("Base URL").fill(server.baseUrl);
  await dialog.getByLabel("API key").fill("sk-wrong");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Connect" }).click();

  await expect(dialog).toContainText("Pick from the 2");
  await dialog.getByLabel("Model ID").fill("qwen-max");
  await dialog.getByLabel("Input price").fill("2.4");
  await dialog.getByText("Limits and default parameters").click();
  await dialog.getByLabel("Extra body fields").fill('{"model": "other"}');
  await expect(dialog).toContainText("cannot change which model is called");
  await dialog.getByLabel("Extra body fields").fill('{"enable_thinking": false}');
  await dialog.getByRole("button", { name: "Test" }).click();
  await expect(dialog).toContainText("The key was refused");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Add", exact: true }).click();

  const section = page.locator("section", { hasText: name });
  await expect(section.getByRole("row", { name: /qwen-max/ })).toContainText(/Recommended judge.*2\.40.*Unknown/);
  await section.getByRole("button", { name: `Actions for the provider ${name}` }).click();
  await page.getByRole("menuitem", { name: "Edit provider" }).click();
  await dialog.getByLabel("API key").fill("sk-right");
  await dialog.getByRole("button", { name: "Save" }).click();
  await section.getByRole("button", { name: "Test" }).click();
  await expect(section).toContainText("Hello there");
  expect(server.seen.calls.at(-1).body).toMatchObject({ model: "qwen-max", enable_thinking: false });
  server.close();
});

test("an application is added from the task form, without leaving it", async ({ page, admin }) => {
  const server = await startModelServer(({ headers }) => ({
    status: 200,
    body: { answer: `Team ${headers["x-team"].length}`, sources: [{ text: "Page 3" }] },
  }));
  await admin.model(server, "other");
  const name = uniqueName("Search");
  const dialog = page.getByRole("dialog");

  await page.goto("/tasks/new");
  await page.getByRole("button", { name: "Add a model" }).first().click();
  await dialog.getByRole("button", { name: "Connect a provider" }).click();
  await choose(dialog, "Service", "Your own application");
  await dialog.getByLabel("Name").fill(name);
  await dialog.getByLabel("URL").fill(`${server.baseUrl}/ask`);
  await dialog.getByLabel("Secret headers").fill("X-Team: seven");
  await dialog.getByRole("button", { name: "Connect" }).click();
  await dialog.getByLabel("Path to the context").fill("sources[*].text");
  await dialog.getByRole("button", { name: "Test" }).click();
  await expect(dialog).toContainText(/Team 5.*Page 3/);
  await dialog.getByRole("button", { name: "Add", exact: true }).click();
  await expect(page.getByRole("combobox").filter({ hasText: name })).toBeVisible();
  server.close();
});

test("a viewer sees models' names and prices, and no address", async ({ admin, newVisitor }) => {
  const name = uniqueName("Priced");
  const server = await startModelServer(() => "");
  await admin.model(server, "m", { name, inputPrice: 0.4, outputPrice: 1.2 });
  const person = { email: `${uniqueName("viewer")}@example.com`, password: "a-long-viewer-password" };
  const { url } = await admin.post("/invitations", { email: person.email, role: "viewer" });
  const page = await newVisitor();
  await page.goto(url);
  await page.getByLabel("Your name").fill("Viewer");
  await page.getByLabel("Password").fill(person.password);
  await page.getByRole("button", { name: "Join" }).click();
  await page.getByRole("link", { name: "Settings" }).click();
  await expect(page.getByRole("row", { name })).toContainText(/0\.40.*1\.20/);
  await expect(page.getByRole("main")).not.toContainText(server.baseUrl);
  await expectAccessible(page);
  server.close();
});
