import { z } from "zod";
import { role, serviceAccountInput } from "@/lib/schemas/access";
import { byId } from "@/lib/schemas/common";
import { route, router } from "@/server/api/trpc";
import { db } from "@/server/db";
import { newApiKey, storedKey } from "./tokens";

export const accessRouters = {
  people: router({
    assignable: route("write", "GET /people/assignable", "List who can be assigned to annotate")
      .output(z.object({ items: z.array(z.object({ id: z.string(), name: z.string(), role })) }))
      .query(async () => ({
        items: await db().user.findMany({
          where: { removedAt: null, role: { not: "viewer" } },
          orderBy: { name: "asc" },
        }),
      })),
  }),
  serviceAccounts: router({
    create: route("administer", "POST /service-accounts", "Create a service account")
      .input(serviceAccountInput)
      .output(z.object({ id: z.string(), apiKey: z.string() }))
      .mutation(async ({ input }) => {
        const apiKey = newApiKey();
        return {
          ...(await db().user.create({ data: { ...input, apiKeys: { create: storedKey(input.name, apiKey) } } })),
          apiKey,
        };
      }),
    delete: route("administer", "DELETE /service-accounts/{id}", "Remove a service account")
      .input(byId)
      .output(z.void())
      .mutation(async ({ input }) => {
        await db().user.updateMany({ where: { id: input.id, email: null }, data: { removedAt: new Date() } });
      }),
  }),
};
