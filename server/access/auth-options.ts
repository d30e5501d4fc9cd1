import type { AuthOptions } from "next-auth";
import type { CredentialsConfig } from "next-auth/providers/credentials";
import { db } from "@/server/db";
import { runtime } from "@/server/runtime";
import { SESSION_COOKIE } from "./authenticate";
import { matchesPassword } from "./passwords";
import { endSession, SESSION_DAYS, startSession } from "./sessions";

const credentials: CredentialsConfig = {
  id: "credentials",
  name: "Password",
  type: "credentials",
  credentials: { email: {}, password: {} },
  async authorize(given) {
    const user = await db().user.findFirst({
      where: { email: String(given?.email).trim().toLowerCase(), removedAt: null },
    });
    return (await matchesPassword(String(given?.password), user?.passwordHash)) ? { id: user!.id } : null;
  },
};

export function authOptions(headers: Headers): AuthOptions {
  const secure = headers.get("origin")?.startsWith("https:") ?? false;
  return {
    secret: runtime().secret,
    providers: [credentials],
    session: { strategy: "jwt", maxAge: SESSION_DAYS * 86_400 },
    useSecureCookies: false,
    cookies: {
      sessionToken: { name: SESSION_COOKIE, options: { httpOnly: true, sameSite: "lax", path: "/", secure } },
    },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    callbacks: { jwt: async ({ token, user }) => (user ? { sessionId: await startSession(user.id) } : token) },
    events: { signOut: ({ token }) => endSession(String(token.sessionId)) },
  };
}
