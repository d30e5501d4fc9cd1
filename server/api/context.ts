import { localeOf } from "@/lib/locale";
import type { Locale } from "@/lib/messages";
import { actorOf, keyIn, type Actor } from "@/server/access/authenticate";

export type Context = { actor: Actor | null; locale: Locale };

/** A browser is answered in its own language, and a program in English. */
export async function contextOf(headers: Headers): Promise<Context> {
  return { actor: await actorOf(headers), locale: keyIn(headers) ? "en" : localeOf(headers) };
}
