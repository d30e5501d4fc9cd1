"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useWatch } from "react-hook-form";
import { ModelPicker } from "@/components/models/model-picker";
import { Checkbox, SegmentedControl } from "@/components/ui/choice";
import { FormField } from "@/components/ui/form";
import { Input, NumberInput, Textarea } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { ALGORITHMS, OPERATORS } from "@/lib/schemas/dimension";
import type { DraftForm } from "./draft";
import { useFollowingThreshold } from "./threshold";

const CODE = { className: "font-mono text-xs", spellCheck: false, autoComplete: "off" };

export function StringMatchFields({ form }: { form: DraftForm }): ReactNode {
  const t = useTranslations("dimensions");
  const { operator, ignoreCase } = useWatch({ control: form.control, name: "config" });
  const options = OPERATORS.map((value) => ({
    value,
    label: t(`operators.${value}.name`),
    description: t(`operators.${value}.description`),
  }));
  return (
    <>
      <FormField
        form={form}
        name="config.operator"
        label={t("fields.operator")}
        hint={t(`operators.${operator}.description`)}
      >
        {(field) => <Select {...field} options={options} />}
      </FormField>
      {operator === "matches" && (
        <FormField form={form} name="config.pattern" label={t("fields.pattern")} hint={t("hints.pattern")}>
          {(field) => <Input {...field} {...CODE} />}
        </FormField>
      )}
      {operator === "json_schema" && (
        <FormField form={form} name="config.schema" label={t("fields.schema")} hint={t("hints.schema")}>
          {(field) => (
            <Textarea {...field} {...CODE} rows={8} placeholder='{ "type": "object", "required": ["answer"] }' />
          )}
        </FormField>
      )}
      <FormField form={form} name="config.extract" label={t("fields.extract")} hint={t("hints.extract")} optional>
        {(field) => <Input {...field} {...CODE} placeholder="Answer: *(.+)" />}
      </FormField>
      <Checkbox
        label={t("fields.ignoreCase")}
        checked={ignoreCase}
        onChange={(checked) => form.setValue("config.ignoreCase", checked)}
      />
    </>
  );
}

export function SimilarityFields({ form }: { form: DraftForm }): ReactNode {
  const t = useTranslations("dimensions");
  const algorithm = useWatch({ control: form.control, name: "config.algorithm" });
  const threshold = useFollowingThreshold(form);
  const options = ALGORITHMS.map((value) => ({
    value,
    label: t(`algorithms.${value}.name`),
    description: t(`algorithms.${value}.description`),
  }));
  const measures = (["f1", "recall"] as const).map((value) => ({ value, label: t(`measures.${value}`) }));
  return (
    <>
      <FormField
        form={form}
        name="config.algorithm"
        label={t("fields.algorithm")}
        hint={t(`algorithms.${algorithm}.description`)}
      >
        {(field) => (
          <Select
            {...field}
            options={options}
            onChange={(value) => {
              field.onChange(value);
              threshold.follow();
            }}
          />
        )}
      </FormField>
      {algorithm.startsWith("rouge") && (
        <FormField form={form} name="config.measure" label={t("fields.measure")} hint={t("hints.measure")}>
          {({ value, onChange }) => <SegmentedControl value={value} onChange={onChange} options={measures} />}
        </FormField>
      )}
      {algorithm === "cosine" && (
        <FormField form={form} name="config.embeddingModelId" label={t("fields.embeddingModel")}>
          {({ ref, value, onChange }) => (
            <ModelPicker purpose="embedding" ref={ref} value={value} onChange={onChange} />
          )}
        </FormField>
      )}
      <FormField
        form={form}
        name="config.threshold"
        label={t("fields.threshold")}
        hint={t("hints.similarityThreshold", { algorithm })}
      >
        {(field) => (
          <NumberInput {...field} min={0} max={1} step={0.05} onChange={threshold.edit} className="max-w-40" />
        )}
      </FormField>
    </>
  );
}
