import { z } from "zod";
import { ROLES } from "@/lib/permissions";
import { problem } from "@/lib/problem";
import { lengthOf } from "@/lib/text";
import { name, text } from "./common";

export const MIN_PASSWORD_LENGTH = 8;
export const MAX_INVITATION_DAYS = 30;

export const role = z.enum(ROLES);
const displayName = name(50);

// Checked before it is lower-cased, which would turn some other letters into ASCII.
export const email = z
  .string()
  .trim()
  .max(254, problem("problems.tooLong", { max: 254 }))
  .regex(z.regexes.html5Email, problem("access.problems.email"))
  .toLowerCase();

const newPassword = text(200).refine(
  (value) => lengthOf(value) >= MIN_PASSWORD_LENGTH,
  problem("access.problems.shortPassword", { min: MIN_PASSWORD_LENGTH }),
);
const oldPassword = z.string().min(1, problem("problems.required"));
const token = z.string().max(200);

export const signInInput = z.object({ email, password: oldPassword });
export type SignInInput = z.infer<typeof signInInput>;

export const setupInput = z.object({ token, name: displayName, email, password: newPassword });
export type SetupInput = z.infer<typeof setupInput>;

export const joinInput = z.object({ token, name: displayName, password: newPassword });
export type JoinInput = z.infer<typeof joinInput>;

export const resetInput = z.object({ token, password: newPassword });
export type ResetInput = z.infer<typeof resetInput>;

export const passwordInput = z.object({ currentPassword: oldPassword, newPassword });
export type PasswordInput = z.infer<typeof passwordInput>;

export const nameInput = z.object({ name: displayName });

export const invitationInput = z.object({ email, role, days: z.int().min(1).max(MAX_INVITATION_DAYS).default(7) });
export type InvitationInput = z.infer<typeof invitationInput>;

export const serviceAccountInput = z.object({ name: displayName, role });
export type ServiceAccountInput = z.infer<typeof serviceAccountInput>;

export const domainInput = z.object({
  name: z.string().trim().max(253).regex(z.regexes.domain, problem("access.problems.domain")).toLowerCase(),
  role,
});
export type DomainInput = z.infer<typeof domainInput>;

export const person = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string().nullable(),
  role,
  createdAt: z.date(),
});
export type Person = z.infer<typeof person>;

export const apiKey = z.object({
  id: z.string(),
  name: z.string(),
  ending: z.string(),
  lastUsedAt: z.date().nullable(),
  createdAt: z.date(),
});
export type ApiKey = z.infer<typeof apiKey>;

export const serviceAccount = person.omit({ email: true }).extend({ lastUsedAt: z.date().nullable() });
export type ServiceAccount = z.infer<typeof serviceAccount>;

export const invitation = z.object({
  id: z.string(),
  email: z.string(),
  role,
  expiresAt: z.date(),
  createdAt: z.date(),
});
export type Invitation = z.infer<typeof invitation>;

export const signInDomain = z.object({ id: z.string(), name: z.string(), role, createdAt: z.date() });
export type SignInDomain = z.infer<typeof signInDomain>;

/** A link that is shown once: only its hash is kept. */
export const secretLink = z.object({ url: z.string(), expiresAt: z.date() });
export type SecretLink = z.infer<typeof secretLink>;
