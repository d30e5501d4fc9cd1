"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { trpc } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { Form, useZodForm } from "@/components/ui/form";
import { resetInput } from "@/lib/schemas/access";
import { enterAfresh, EntryCard } from "./entry";
import { NewPasswordField } from "./fields";

export function ResetForm({ token, email }: { token: string; email: string }): ReactNode {
  const t = useTranslations("access");
  const form = useZodForm(resetInput, { token, password: "" });
  const reset = trpc.account.resetPassword.useMutation({
    onSuccess: (_person, { password }) => enterAfresh({ email, password }, "/"),
  });
  return (
    <EntryCard title={t("reset.title")} description={t("reset.description", { email })}>
      <Form form={form} onSubmit={reset.mutateAsync}>
        <NewPasswordField name="password" label={t("newPassword")} email={email} autoFocus />
        <Button type="submit" variant="primary" size="lg" loading={reset.isPending || reset.isSuccess}>
          {t("reset.submit")}
        </Button>
      </Form>
    </EntryCard>
  );
}
