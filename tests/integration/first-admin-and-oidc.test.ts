import Provider from "oidc-provider";
import { describe, expect, test } from "vitest";
import { prepareFirstAdmin } from "@/server/access/first-admin";
import { db } from "@/server/db";
import { appForFile } from "../support/app";
import { browserClient, listen, startAuthServer, tokenOf } from "../support/browser-client";
import { ADMIN } from "../support/installation";

const issuer = await listen();
const authUrl = await startAuthServer();
const app = await appForFile({
  ASSAY_INIT_EMAIL: "",
  ASSAY_INIT_PASSWORD: "",
  ASSAY_INIT_API_KEY: "",
  ASSAY_OIDC_ISSUER: issuer.url,
  ASSAY_OIDC_CLIENT_ID: "assay",
  ASSAY_OIDC_CLIENT_SECRET: "client-secret",
});
const admin = browserClient(authUrl);

const provider = new Provider(issuer.url, {
  clients: [
    { client_id: "assay", client_secret: "client-secret", redirect_uris: [`${authUrl}/api/auth/callback/oidc`] },
  ],
  claims: { email: ["email", "email_verified"], profile: ["name"] },
  findAccount: (_context, sub) => ({
    accountId: sub,
    claims: () => ({ sub, name: "From the provider", email: sub, email_verified: !sub.startsWith("unverified") }),
  }),
});
issuer.server.on("request", provider.callback());

/** Goes through the provider's own sign-in and consent pages. */
async function signInAs(login) {
  const browser = browserClient(authUrl);
  const prompts = ["login", "consent"];
  let url = new URL((await (await browser.submit("signin/oidc", { callbackUrl: "/tasks" })).json()).url);
  while (url.origin === issuer.url || url.pathname.startsWith("/api/auth")) {
    const form = url.pathname.startsWith("/interaction")
      ? { prompt: prompts.shift(), login, password: "any" }
      : undefined;
    url = new URL((await browser.visit(url, form)).headers.get("location"), url);
  }
  const account = await browser.get("/account").catch(() => null);
  return { page: url.pathname + url.search, account };
}

test("the setup link outlives a restart, and makes one admin, once", async () => {
  const setUp = (token) => admin.post("/setup", { ...ADMIN, name: "First", token });
  expect(await prepareFirstAdmin()).toBe(app.setupLink);
  for (const token of ["", "a guess"]) await expect(setUp(token)).rejects.toMatchObject({ status: 400 });

  const tries = await Promise.allSettled([1, 2].map(() => setUp(tokenOf(app.setupLink))));
  expect(tries.map(({ value, reason }) => value?.role ?? reason.status).sort()).toEqual([400, "admin"]);
  expect(await prepareFirstAdmin()).toBeNull();
  expect(await admin.signIn(ADMIN.email, ADMIN.password)).toBeNull();
});

describe("OpenID Connect", () => {
  const NOT_INVITED = { page: "/sign-in?error=NotInvited", account: null };

  test("signs in a member, and takes them where they were going", async () => {
    expect(await signInAs("Admin@Example.com")).toMatchObject({
      page: "/tasks",
      account: { name: "First", role: "admin" },
    });
  });

  test("lets in an invited address, while the invitation lasts", async () => {
    expect(await signInAs("guest@example.org")).toEqual(NOT_INVITED);
    const invite = () => admin.post("/invitations", { email: "guest@example.org", role: "editor" });
    await db().invitation.update({ where: { id: (await invite()).id }, data: { expiresAt: new Date(0) } });
    expect(await signInAs("guest@example.org")).toEqual(NOT_INVITED);
    await invite();
    expect((await signInAs("guest@example.org")).account).toMatchObject({
      name: "From the provider",
      role: "editor",
      hasPassword: false,
    });
    expect(await admin.list("/invitations")).toEqual([]);
  });

  test("lets in a listed domain with its role, but not its look-alikes or a removed person", async () => {
    await admin.post("/sign-in-domains", { name: "Team.example", role: "annotator" });
    const { account } = await signInAs("new@team.example");
    expect(account).toMatchObject({ role: "annotator" });
    await admin.delete(`/people/${account.id}`);
    for (const email of ["new@team.example", "a@sub.team.example", "a@otherteam.example", "team.example@example.org"])
      expect(await signInAs(email)).toEqual(NOT_INVITED);
  });

  test("refuses an address that is not verified, invited or not", async () => {
    await admin.post("/invitations", { email: "unverified@team.example", role: "admin" });
    expect(await signInAs("unverified@team.example")).toEqual({ page: "/sign-in?error=Unverified", account: null });
  });
});
