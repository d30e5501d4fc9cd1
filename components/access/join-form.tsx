"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { trpc } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { Form, useZodForm } from "@/components/ui/form";
import type { Role } from "@/lib/permissions";
import { joinInput } from "@/lib/schemas/access";
import { enterAfresh, EntryCard, OidcButton } from "./entry";
import { NewPasswordField, TextField } from "./fields";

type Props = { token: string; email: string; role: Role; oidcName: string | null };

export function JoinForm({ token, email, role, oidcName }: Props): ReactNode {
  const t = useTranslations("access");
  const form = useZodForm(joinInput, { token, name: "", password: "" });
  const accept = trpc.invitations.accept.useMutation({
    onSuccess: (_person, { password }) => enterAfresh({ email, password }, "/"),
  });
  return (
    <EntryCard title={t("join.title")} description={t("join.description", { email, role: t(`roles.${role}`) })}>
      {oidcName && <OidcButton name={oidcName} next="/" />}
      <Form form={form} onSubmit={accept.mutateAsync}>
        <TextField name="name" label={t("yourName")} autoComplete="name" autoFocus />
        <NewPasswordField name="password" label={t("password")} email={email} />
        <Button type="submit" variant="primary" size="lg" loading={accept.isPending || accept.isSuccess}>
          {t("join.submit")}
        </Button>
      </Form>
    </EntryCard>
  );
}
