"use client";

import { useTranslations } from "next-intl";
import { useState, type ReactNode } from "react";
import { ConfirmDialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import type { Preset } from "@/lib/schemas/preset";
import type { DraftForm } from "./draft";

/** `current` is the template that the prompt still equals, if any. */
type Props = { form: DraftForm; templates: Preset[]; current?: Preset };

export function TemplateField({ form, templates, current }: Props): ReactNode {
  const t = useTranslations("dimensions.template");
  const [asked, setAsked] = useState<Preset | null>(null);

  function apply(template: Preset): void {
    const draft = form.getValues();
    const sameRange = draft.config.min === template.config.min && draft.config.max === template.config.max;
    form.setValue("config", {
      ...draft.config,
      ...template.config,
      ...(sameRange && { threshold: draft.config.threshold }),
    });
    for (const field of ["name", "description"] as const) {
      if (!draft[field] || draft[field] === current?.[field]) form.setValue(field, template[field]);
    }
    form.clearErrors();
    setAsked(null);
  }

  function choose(id: string): void {
    const template = templates.find((each) => each.id === id)!;
    const edited = !current && form.getValues("config.prompt").trim() !== "";
    if (edited) setAsked(template);
    else apply(template);
  }

  return (
    <Field label={t("label")} optional>
      <Select
        value={current?.id}
        onChange={choose}
        placeholder={t("placeholder")}
        options={templates.map(({ id, name, description }) => ({ value: id, label: name, description }))}
      />
      {asked && (
        <ConfirmDialog
          title={t("confirmTitle")}
          description={t("confirm", { name: asked.name, kind: asked.kind })}
          confirmLabel={t("replace")}
          onConfirm={() => apply(asked)}
          onClose={() => setAsked(null)}
        />
      )}
    </Field>
  );
}
