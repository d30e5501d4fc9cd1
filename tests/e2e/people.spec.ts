import { uniqueName } from "../support/client";
import { choose, expect, expectAccessible, test } from "./support/fixtures";

/** The link in the open dialog, on this server whatever its public address. */
async function takeLink(page, label) {
  const { pathname, search } = new URL(await page.getByRole("textbox", { name: label }).inputValue());
  await page.getByRole("button", { name: "Done" }).click();
  return pathname + search;
}

async function submitSignIn(page, email, password) {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
}

test("a person is invited, joins, signs in again, resets their password and is removed", async ({
  page,
  newVisitor,
}) => {
  const name = uniqueName("Guest");
  const email = `${name.toLowerCase()}@example.com`;
  const guest = await newVisitor();

  await test.step("the admin invites", async () => {
    await page.goto("/settings/people");
    await expect(page.getByRole("table", { name: "People" })).toBeVisible();
    await page.getByRole("button", { name: "Invite a person" }).click();
    await page.getByRole("dialog").getByLabel("Email").fill(email);
    await choose(page.getByRole("dialog"), "Role", "Editor");
    await page.getByRole("button", { name: "Make the link" }).click();
    await guest.goto(await takeLink(page, "Invitation link"));
    await expect(page.getByRole("table", { name: "Invitations" })).toContainText(email);
    await expectAccessible(page);
  });

  await test.step("the guest joins, and makes a key", async () => {
    await guest.getByLabel("Your name").fill(name);
    await guest.getByLabel("Password").fill("short");
    await expect(guest.getByText("Use at least 8 characters.")).toBeVisible();
    await expectAccessible(guest);
    await guest.getByLabel("Password").fill("the first password");
    await guest.getByRole("button", { name: "Join" }).click();
    await expect(guest).toHaveURL("/tasks");

    await guest.goto("/settings/account");
    await guest.getByRole("button", { name: "New API key" }).click();
    await guest.getByRole("dialog").getByLabel("Name").fill("Laptop");
    await guest.keyboard.press("Enter");
    await expect(guest.getByRole("textbox", { name: "API key" })).toHaveValue(/^assay_/);
    await guest.getByRole("button", { name: "Done" }).click();
    await expectAccessible(guest);
  });

  await test.step("signing in leads back to the page that was asked for", async () => {
    await guest.getByRole("button", { name }).click();
    await guest.getByRole("menuitem", { name: "Sign out" }).click();
    await expect(guest).toHaveURL("/sign-in");
    await guest.goto("/settings/account");
    await submitSignIn(guest, email, "a wrong password");
    await expect(guest.getByText("The email or the password is wrong.")).toBeVisible();
    await expectAccessible(guest);
    await submitSignIn(guest, email, "the first password");
    await expect(guest.getByRole("heading", { name: "Your account" })).toBeVisible();
  });

  await test.step("a new role and a reset link", async () => {
    await page.reload();
    await choose(page, `Role of ${name}`, "Annotator");
    await expect(page.getByRole("combobox", { name: `Role of ${name}` })).toHaveText("Annotator");
    await page.getByRole("button", { name: `Actions for ${name}` }).click();
    await page.getByRole("menuitem", { name: "Make a password reset link" }).click();
    const link = await takeLink(page, "Password reset link");
    await guest.goto(link);
    await guest.getByLabel("New password").fill("the second password");
    await guest.keyboard.press("Enter");
    await expect(guest).toHaveURL("/annotation");
    await guest.goto(link);
    await expect(guest.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
  });

  await test.step("removal, and the audit log", async () => {
    await page.getByRole("button", { name: `Actions for ${name}` }).click();
    await page.getByRole("menuitem", { name: "Remove" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
    await expect(page.getByText(email)).toBeHidden();
    await guest.goto("/annotation");
    await expect(guest).toHaveURL(/\/sign-in/);

    await page.goto(`/settings/audit?search=${name}`);
    await expect(page.locator("tbody tr")).toContainText([
      /Deleted/,
      /Changed password/,
      /Made a reset link/,
      /Annotator/,
      /Laptop/,
      /Joined/,
      /Invitation/,
    ]);
    await expectAccessible(page);
  });
});
