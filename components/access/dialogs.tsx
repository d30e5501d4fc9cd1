"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { FieldValues, UseFormReturn } from "react-hook-form";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy";
import { ConfirmDialog, Dialog, DialogFooter } from "@/components/ui/dialog";
import { Form } from "@/components/ui/form";

/** For a mutation whose dialog shows its refusal. */
export const QUIET = { meta: { quiet: true } };

type Mutation<Input> = {
  mutate: (input: Input, options: { onSuccess: () => void }) => void;
  reset: () => void;
  isPending: boolean;
  error: { message: string } | null;
};
type Closing = { title: string; description?: string; onClose: () => void };

type FormProps<Input extends FieldValues, Output> = Closing & {
  form: UseFormReturn<Input, unknown, Output>;
  mutation: Mutation<Output>;
  submitLabel: string;
  onDone?: () => void;
  children: ReactNode;
};

export function FormDialog<Input extends FieldValues, Output>({
  form,
  mutation,
  submitLabel,
  onDone,
  children,
  ...dialog
}: FormProps<Input, Output>): ReactNode {
  return (
    <Dialog size="sm" {...dialog}>
      <Form form={form} onSubmit={(input) => mutation.mutate(input, { onSuccess: () => onDone?.() })}>
        {children}
        {mutation.error && <Alert tone="danger">{mutation.error.message}</Alert>}
        <DialogFooter>
          <Button type="submit" variant="primary" loading={mutation.isPending}>
            {submitLabel}
          </Button>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}

type ActionProps<Input> = Required<Closing> & { mutation: Mutation<Input>; input: Input; confirmLabel?: string };

/** Asks before something that cannot be undone. */
export function ActionDialog<Input>({ mutation, input, onClose, ...dialog }: ActionProps<Input>): ReactNode {
  return (
    <ConfirmDialog
      {...dialog}
      loading={mutation.isPending}
      error={mutation.error?.message}
      onConfirm={() => mutation.mutate(input, { onSuccess: onClose })}
      onClose={() => {
        mutation.reset();
        onClose();
      }}
    />
  );
}

/** Shows a link or a key, this once. */
export function SecretDialog({
  secret,
  action,
  ...dialog
}: Closing & { secret: string; action?: ReactNode }): ReactNode {
  const t = useTranslations("common");
  return (
    <Dialog {...dialog}>
      <CopyField label={dialog.title} value={secret} />
      <DialogFooter cancel={false}>
        {action}
        <Button variant="primary" onClick={dialog.onClose}>
          {t("done")}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}

export function KeyDialog({ apiKey, onClose }: { apiKey: string; onClose: () => void }): ReactNode {
  const t = useTranslations("access.keys");
  return <SecretDialog title={t("newTitle")} description={t("newDescription")} secret={apiKey} onClose={onClose} />;
}
