export const ROLES = ["admin", "editor", "viewer", "annotator"] as const;
export type Role = (typeof ROLES)[number];

/** The one table that guards pages, procedures and REST. */
const GRANTS = {
  /** One's own account. */
  account: ["admin", "editor", "viewer", "annotator"],
  /** Label the items of tasks that one is assigned to. */
  annotate: ["admin", "editor", "annotator"],
  /** See and download datasets, dimensions, tasks, leaderboards and schedules, and models' names and prices. */
  read: ["admin", "editor", "viewer"],
  /** Create, change and delete those; share; settle disputes. */
  write: ["admin", "editor"],
  /** Providers, models, people, webhooks and the audit log. */
  administer: ["admin"],
} satisfies Record<string, Role[]>;

/** "public" needs no sign-in. */
export type Permission = keyof typeof GRANTS | "public";

export function can(role: Role, permission: Permission): boolean {
  return permission === "public" || (GRANTS[permission] as Role[]).includes(role);
}
