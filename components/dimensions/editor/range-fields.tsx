"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useWatch } from "react-hook-form";
import { Alert } from "@/components/ui/alert";
import { FormField } from "@/components/ui/form";
import { NumberInput } from "@/components/ui/input";
import type { Preset } from "@/lib/schemas/preset";
import type { DraftForm } from "./draft";
import { useFollowingThreshold } from "./threshold";

/** Judges tell neighbouring scores apart poorly on a scale that goes higher. */
const FINEST_MAX = 10;

/** `template` is the one that the prompt still equals, if any. */
export function RangeFields({ form, template }: { form: DraftForm; template?: Preset }): ReactNode {
  const t = useTranslations("dimensions");
  const [min, max] = useWatch({ control: form.control, name: ["config.min", "config.max"] });
  const threshold = useFollowingThreshold(form);
  return (
    <>
      <div className="grid gap-4 sm:grid-cols-[1fr_1fr_2fr]">
        {(["min", "max"] as const).map((end) => (
          <FormField key={end} form={form} name={`config.${end}`} label={t(`fields.${end}`)}>
            {(field) => (
              <NumberInput
                {...field}
                min={0}
                step={1}
                onChange={(value) => {
                  field.onChange(value);
                  threshold.follow();
                }}
              />
            )}
          </FormField>
        ))}
        <FormField form={form} name="config.threshold" label={t("fields.threshold")} hint={t("hints.scoreThreshold")}>
          {(field) => <NumberInput {...field} min={min} max={max} step={0.1} onChange={threshold.edit} />}
        </FormField>
      </div>
      {max > FINEST_MAX && <Alert tone="warning">{t("hints.wideRange", { max: FINEST_MAX })}</Alert>}
      {template && (template.config.min !== min || template.config.max !== max) && (
        <Alert tone="warning">{t("hints.templateRange")}</Alert>
      )}
    </>
  );
}
