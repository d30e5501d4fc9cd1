import type { ReactNode } from "react";
import { EntryNotice } from "@/components/access/entry";
import { SetupForm } from "@/components/access/setup-form";
import { isSetupToken, needsSetup } from "@/server/access/first-admin";
import { queryValue, type QueryProps } from "@/server/access/pages";

export default async function SetupPage(props: QueryProps): Promise<ReactNode> {
  const token = await queryValue(props, "token");
  if (await isSetupToken(token)) return <SetupForm token={token} />;
  return <EntryNotice kind={(await needsSetup()) ? "needsSetup" : "alreadySetUp"} />;
}
