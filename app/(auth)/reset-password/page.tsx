import type { ReactNode } from "react";
import { EntryNotice } from "@/components/access/entry";
import { ResetForm } from "@/components/access/reset-form";
import { queryValue, type QueryProps } from "@/server/access/pages";
import { personToReset } from "@/server/access/password-reset";

export default async function ResetPasswordPage(props: QueryProps): Promise<ReactNode> {
  const token = await queryValue(props, "token");
  const person = await personToReset(token);
  return person?.email ? <ResetForm token={token} email={person.email} /> : <EntryNotice kind="deadLink" />;
}
