import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import NextAuth from "next-auth";
import { afterAll } from "vitest";
import { authOptions } from "@/server/access/auth-options";
import { handleRest } from "@/server/api/rest";
import { restClient, uniqueName } from "./client";

/** Serves on a free loopback port until the file's tests end. */
export async function listen(server = createServer()) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  afterAll(() => void server.close().closeAllConnections());
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

/** next-auth with the app's options, without Next: its handler for plain Node needs only these few additions. */
export async function startAuthServer() {
  const { url } = await listen(
    createServer(async (request, response) => {
      const { pathname, searchParams } = new URL(request.url, url);
      Object.assign(request, {
        query: { ...Object.fromEntries(searchParams), nextauth: pathname.split("/").slice(3) },
        cookies: Object.fromEntries(new URLSearchParams(request.headers.cookie?.replaceAll("; ", "&"))),
        body: Object.fromEntries(new URLSearchParams(await text(request))),
      });
      const send = (body) => response.end(JSON.stringify(body));
      Object.assign(response, { status: (statusCode) => Object.assign(response, { statusCode }), json: send, send });
      await NextAuth(request, response, authOptions(new Headers(request.headers)));
    }),
  );
  process.env.NEXTAUTH_URL = `${url}/api/auth`;
  return url;
}

/** A REST client that keeps cookies as a browser does. `headers` go with every request. */
export function browserClient(authUrl, headers = {}) {
  const jar = new Map();
  const cookie = () => [...jar].map((pair) => pair.join("=")).join("; ");

  async function visit(url, form = undefined) {
    const post = form && { method: "POST", body: new URLSearchParams(form) };
    const response = await fetch(url, { redirect: "manual", headers: { ...headers, cookie: cookie() }, ...post });
    for (const line of response.headers.getSetCookie()) jar.set(...line.split(";")[0].split("=", 2));
    return response;
  }

  async function submit(action, fields = {}) {
    const { csrfToken } = await (await visit(`${authUrl}/api/auth/csrf`)).json();
    return visit(`${authUrl}/api/auth/${action}`, { csrfToken, json: "true", ...fields });
  }

  /** Resolves to the code of the error, or null. */
  async function signIn(email, password) {
    const { url } = await (await submit("callback/credentials", { email, password })).json();
    return new URL(url).searchParams.get("error");
  }

  function send(request) {
    for (const [name, value] of Object.entries({ ...headers, cookie: cookie() })) request.headers.set(name, value);
    return handleRest(request);
  }

  return { ...restClient(null, { send }), visit, submit, signIn, cookie };
}

export const tokenOf = (link) => new URL(link).searchParams.get("token");

/** Invites a new person, who accepts. */
export async function newPerson(admin, role, email = `${uniqueName(role)}@example.com`) {
  const password = uniqueName("password");
  const { url } = await admin.post("/invitations", { email, role });
  const person = await admin
    .as(null)
    .post("/invitations/accept", { token: tokenOf(url), name: uniqueName(), password });
  return { ...person, password };
}
