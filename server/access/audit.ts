// Works out from a call's REST endpoint what was done, and to what. Of its input it keeps a role and nothing else.
import { isPlainObject } from "es-toolkit";
import { role } from "@/lib/schemas/access";
import type { AuditAction, AuditSubject } from "@/lib/schemas/audit";
import { sql } from "@/server/db";
import { record } from "./audit-log";
import type { Actor } from "./authenticate";

type Subject = { type: AuditSubject; lookUp?: string };

const named = (type: AuditSubject, table: string, column = "name"): Subject => ({
  type,
  lookUp: `SELECT id, "${column}" AS name FROM "${table}" WHERE id = $1`,
});

/** Something that goes by its task's name. */
const ofTask = (type: AuditSubject, from: string): Subject => ({
  type,
  lookUp: `SELECT t.id, t.name FROM ${from} JOIN "Task" t ON t.id = "taskId" WHERE part.id = $1`,
});

/** By the first word of a path. Each query takes the id that the path or the reply holds. */
const SUBJECTS: Record<string, Subject> = {
  tasks: named("task", "Task"),
  runs: ofTask("task", `"Run" part`),
  "spot-checks": ofTask("spotCheck", `"Worklist" part`),
  "annotation-items": ofTask("task", `"AnnotationItem" part JOIN "Worklist" w ON w.id = part."worklistId"`),
  datasets: named("dataset", "Dataset"),
  dimensions: named("dimension", "Dimension"),
  leaderboards: named("leaderboard", "Leaderboard"),
  schedules: named("schedule", "Schedule"),
  providers: named("provider", "Provider"),
  models: named("model", "Model"),
  webhooks: named("webhook", "Webhook"),
  account: named("person", "User"),
  people: named("person", "User"),
  invitations: named("invitation", "Invitation", "email"),
  "service-accounts": named("serviceAccount", "User"),
  "api-keys": named("apiKey", "ApiKey"),
  "sign-in-domains": named("domain", "SignInDomain"),
};

/** Endpoints that do something other than their method says. */
const ACTIONS: Record<string, AuditAction> = {
  "POST /tasks/{id}/terminate": "terminated",
  "POST /tasks/{id}/annotation/finish": "finished",
  "POST /annotation-items/{id}/settle": "settled",
  "POST /leaderboards/{id}/share": "shared",
  "DELETE /leaderboards/{id}/share": "unshared",
  "PUT /account/password": "changedPassword",
  "POST /people/{id}/reset-link": "madeResetLink",
  "POST /service-accounts/{id}/key": "replacedKey",
};

/** Endpoints that create something in another collection, or from another thing. */
const CREATES: Record<string, string> = {
  "POST /datasets/import": "datasets",
  "POST /tasks/{id}/continue": "tasks",
  "POST /tasks/{id}/save-rows": "datasets",
  "POST /runs/{id}/save-outputs": "datasets",
  "POST /runs/{id}/spot-checks": "spot-checks",
  "POST /sample": "tasks",
};

export function meaningOf(endpoint: string): { action: AuditAction; subject: Subject } {
  const [method, path] = endpoint.split(" ");
  const [collection, ...rest] = path.slice(1).split("/");
  const subject = SUBJECTS[CREATES[endpoint] ?? collection] ?? { type: "installation" };
  if (endpoint in ACTIONS) return { action: ACTIONS[endpoint], subject };
  if (endpoint in CREATES || (method === "POST" && rest.length === 0)) return { action: "created", subject };
  return { action: method === "DELETE" && rest.length === 1 ? "deleted" : "changed", subject };
}

function fieldOf(value: unknown, name: string): unknown {
  return isPlainObject(value) ? value[name] : undefined;
}

async function lookUp({ lookUp }: Subject, id: unknown): Promise<{ id: string; name: string } | undefined> {
  return lookUp && typeof id === "string" ? (await sql<{ id: string; name: string }>(lookUp, [id]))[0] : undefined;
}

/** Call before a change, while its subject still has its name. Call what it returns once the change has been made. */
export async function prepareAudit(
  actor: Actor,
  endpoint: string,
  input: unknown,
): Promise<(reply: unknown) => Promise<void>> {
  const { action, subject } = meaningOf(endpoint);
  const variable = /\{(\w+)\}/.exec(endpoint)?.[1];
  const before = await lookUp(subject, variable ? fieldOf(input, variable) : actor.id);
  return async (reply) => {
    const thing =
      action === "created" ? await lookUp(subject, fieldOf(reply, "id") ?? fieldOf(reply, "taskId")) : before;
    await record({
      actorId: actor.id,
      actorName: actor.name,
      endpoint,
      action,
      subjectType: subject.type,
      subjectId: thing?.id ?? null,
      subjectName: thing?.name ?? null,
      role: role.safeParse(fieldOf(input, "role") && fieldOf(reply, "role")).data,
    });
  };
}
