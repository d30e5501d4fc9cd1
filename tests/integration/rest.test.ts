import { expect, test } from "vitest";
import { appForFile } from "../support/app";

const { admin } = await appForFile();

test("health needs no key", async () => {
  expect(await admin.as(null).get("/health")).toEqual({ status: "ok" });
});

test("an unknown route is a 404 with a message", async () => {
  await expect(admin.get("/nothing")).rejects.toMatchObject({ status: 404, message: "This route does not exist." });
});
