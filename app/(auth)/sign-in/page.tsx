import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { EntryNotice } from "@/components/access/entry";
import { SignInForm } from "@/components/access/sign-in-form";
import { localPath } from "@/lib/local-path";
import { needsSetup } from "@/server/access/first-admin";
import { oidcName } from "@/server/access/oidc";
import { currentActor, queryValue, type QueryProps } from "@/server/access/pages";

export default async function SignInPage(props: QueryProps): Promise<ReactNode> {
  const next = localPath(await queryValue(props, "next"));
  if (await currentActor()) redirect(next);
  if (await needsSetup()) return <EntryNotice kind="needsSetup" />;
  return <SignInForm next={next} oidcName={oidcName()} initialError={await queryValue(props, "error")} />;
}
