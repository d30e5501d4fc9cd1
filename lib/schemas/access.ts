import { z } from "zod";
import { ROLES } from "@/lib/permissions";
import { problem } from "@/lib/problem";
import { lengthOf } from "@/lib/text";
import { name, text } from "./common";

export const MIN_PASSWORD_LENGTH = 8;

export const role = z.enum(ROLES);
export const displayName = name(50);

export const email = z
  .string()
  .trim()
  .toLowerCase()
  .max(254, problem("problems.tooLong", { max: 254 }))
  .regex(z.regexes.html5Email, problem("access.problems.email"));

export const newPassword = text(200).refine(
  (value) => lengthOf(value) >= MIN_PASSWORD_LENGTH,
  problem("access.problems.shortPassword", { min: MIN_PASSWORD_LENGTH }),
);

export const serviceAccountInput = z.object({ name: displayName, role });
