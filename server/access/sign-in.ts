import type { CredentialsConfig } from "next-auth/providers/credentials";
import { signInInput } from "@/lib/schemas/access";
import { db } from "@/server/db";
import { log } from "@/server/runtime";
import { matchesPassword } from "./passwords";
import { throttled } from "./throttle";

export function checkPassword(email: string, password: string, address: string): ReturnType<typeof throttled> {
  return throttled(email, address, async () => {
    const user = await db().user.findFirst({ where: { email, removedAt: null } });
    return matchesPassword(password, user?.passwordHash);
  });
}

export const passwordProvider: CredentialsConfig = {
  id: "credentials",
  name: "Password",
  type: "credentials",
  credentials: { email: {}, password: {} },
  async authorize(fields, { headers }) {
    const { data } = signInInput.safeParse(fields);
    if (!data) return null;
    // next-auth hands the browser the message of whatever is thrown.
    const verdict = await checkPassword(data.email, data.password, headers?.["x-client-address"] ?? "unknown").catch(
      (error: unknown) => log().error(error, "Could not check a password"),
    );
    if (verdict === "wrong") return null;
    if (verdict !== "right") throw new Error(verdict === "throttled" ? "Throttled" : "Unexpected");
    return { id: data.email, email: data.email };
  },
};
