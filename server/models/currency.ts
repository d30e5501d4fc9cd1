import { db } from "@/server/db";

const name = "currency";

/** The one currency of every price and cost. Changing it converts nothing. */
export async function getCurrency(): Promise<{ currency: string }> {
  const setting = await db().setting.findUnique({ where: { name } });
  return { currency: (setting?.value as string | undefined) ?? "USD" };
}

export async function setCurrency(value: string): Promise<{ currency: string }> {
  await db().setting.upsert({ where: { name }, create: { name, value }, update: { value } });
  return { currency: value };
}
