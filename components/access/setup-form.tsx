"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { trpc } from "@/components/trpc";
import { Button } from "@/components/ui/button";
import { Form, useZodForm } from "@/components/ui/form";
import { setupInput, type SetupInput } from "@/lib/schemas/access";
import { enterAfresh, EntryCard } from "./entry";
import { NewPasswordField, TextField } from "./fields";

export function SetupForm({ token }: { token: string }): ReactNode {
  const t = useTranslations("access");
  const form = useZodForm(setupInput, { token, name: "", email: "", password: "" });
  const setup = trpc.setup.useMutation();

  async function submit(input: SetupInput): Promise<void> {
    await setup.mutateAsync(input);
    await enterAfresh({ email: input.email, password: input.password }, "/setup/sample");
  }

  return (
    <EntryCard title={t("setup.title")} description={t("setup.description")}>
      <Form form={form} onSubmit={submit}>
        <TextField name="name" label={t("yourName")} autoComplete="name" autoFocus />
        <TextField name="email" label={t("email")} type="email" autoComplete="username" />
        <NewPasswordField name="password" label={t("password")} />
        <Button type="submit" variant="primary" size="lg" loading={setup.isPending || setup.isSuccess}>
          {t("setup.submit")}
        </Button>
      </Form>
    </EntryCard>
  );
}
