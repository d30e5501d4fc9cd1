import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Facts } from "@/components/ui/card";
import { PlainText } from "@/components/ui/text";
import type { Task } from "./task";

/** Who labels can change while a task runs, so the Annotation tab names them. */
export function AnnotationSettings({ settings }: { settings: NonNullable<Task["input"]["annotation"]> }): ReactNode {
  const t = useTranslations();
  const { mode, judgeModelId, labelsPerItem, hideReference, context, metadataKeys } = settings;
  const byJudge = [{ label: t("annotation.fields.decidedBy"), value: t("annotation.fields.judge") }];
  const byPeople = [
    { label: t("annotation.fields.labelsPerItem"), value: labelsPerItem },
    { label: t("annotation.fields.hideReference"), value: t(hideReference ? "common.yes" : "common.no") },
    { label: t("annotation.item.businessContext"), value: context && <PlainText text={context} /> },
    { label: t("annotation.fields.metadataKeys"), value: metadataKeys.join(", ") },
  ];
  return (
    <Facts
      items={[
        { label: t("annotation.fields.mode"), value: t(`annotation.kinds.${mode}`) },
        ...(judgeModelId ? byJudge : byPeople),
      ]}
    />
  );
}
