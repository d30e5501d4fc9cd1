"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Form, useZodForm } from "@/components/ui/form";
import { signInInput, type SignInInput } from "@/lib/schemas/access";
import { enter, EntryCard, OidcButton } from "./entry";
import { TextField } from "./fields";

const ERRORS = ["CredentialsSignin", "Throttled", "NotInvited", "Unverified", "Unexpected"] as const;

type Props = { next: string; oidcName: string | null; initialError: string };

export function SignInForm({ next, oidcName, initialError }: Props): ReactNode {
  const t = useTranslations("access");
  const form = useZodForm(signInInput, { email: "", password: "" });
  const [error, setError] = useState<string | undefined>(initialError);

  async function submit(credentials: SignInInput): Promise<void> {
    setError(undefined);
    setError(await enter(credentials, next));
  }

  return (
    <EntryCard title={t("signIn.title")}>
      {error && <Alert tone="danger">{t(`errors.${ERRORS.find((known) => known === error) ?? "Provider"}`)}</Alert>}
      {oidcName && <OidcButton name={oidcName} next={next} />}
      <Form form={form} onSubmit={submit}>
        <TextField name="email" label={t("email")} type="email" autoComplete="username" autoFocus />
        <TextField name="password" label={t("password")} type="password" autoComplete="current-password" />
        <Button type="submit" variant="primary" size="lg" loading={form.formState.isSubmitting}>
          {t("signIn.submit")}
        </Button>
      </Form>
      <p className="text-xs text-muted">{t("signIn.help")}</p>
    </EntryCard>
  );
}
