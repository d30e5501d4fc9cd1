"use client";

import { UserPlus } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/layout";
import { Domains } from "./domains";
import { Invitations, InviteDialog } from "./invitations";
import { Members } from "./members";
import { ServiceAccounts } from "./service-accounts";

export function PeopleSettings({ oidcName }: { oidcName: string | null }): ReactNode {
  const t = useTranslations("access");
  const [inviting, setInviting] = useState(false);
  return (
    <>
      <PageHeader
        title={t("nav.people")}
        description={t("people.description")}
        actions={
          <Button variant="primary" icon={UserPlus} onClick={() => setInviting(true)}>
            {t("invitations.invite")}
          </Button>
        }
      />
      <div className="flex flex-col gap-8">
        <Members />
        <Invitations />
        <ServiceAccounts />
        <Domains oidcName={oidcName} />
      </div>
      {inviting && <InviteDialog onClose={() => setInviting(false)} />}
    </>
  );
}
