import { localeOf } from "@/lib/locale";
import type { Locale } from "@/lib/messages";
import { actorOf, type Actor } from "@/server/access/authenticate";

export type Context = { actor: Actor | null; locale: Locale };

/** A browser is answered in its own language, and a program in English. */
export async function contextOf(headers: Headers): Promise<Context> {
  return { actor: await actorOf(headers), locale: headers.has("authorization") ? "en" : localeOf(headers) };
}
