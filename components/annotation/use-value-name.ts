import { useTranslations } from "next-intl";
import type { AnnotationMode } from "@/lib/schemas/annotation";
import type { Side, Value } from "@/lib/schemas/annotation-item";

/** A PK side in the reader's language; a label or a number as it is. */
export function useValueName(mode: AnnotationMode): (value: Value) => string {
  const t = useTranslations("annotation.sides");
  return (value) => (mode === "comparative" ? t(value as Side) : String(value));
}
