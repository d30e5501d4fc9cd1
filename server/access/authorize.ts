import { can, type Permission } from "@/lib/permissions";
import { noteActivity } from "@/server/activity";
import { forbidden, unauthorized } from "@/server/api/refusals";
import type { Actor } from "./authenticate";

export function authorize(actor: Actor | null, permission: Permission): Actor {
  if (!actor) throw unauthorized("problems.signIn");
  if (!can(actor.role, permission)) throw forbidden("problems.forbidden");
  noteActivity();
  return actor;
}
