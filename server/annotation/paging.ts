import type { Page, PageInput } from "@/lib/schemas/common";

/** Makes a page of `found`, which holds more than the limit if there is another. One at a time, to let others in. */
export async function pageByNumber<Found, Shown>(
  found: Found[],
  { limit }: PageInput,
  numberOf: (each: Found) => number,
  present: (each: Found) => Promise<Shown>,
): Promise<Page<Shown>> {
  const items: Shown[] = [];
  for (const each of found.slice(0, limit)) items.push(await present(each));
  return { items, nextCursor: found.length > limit ? String(numberOf(found[limit - 1])) : null };
}
