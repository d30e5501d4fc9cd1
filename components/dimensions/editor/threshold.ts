import { useState } from "react";
import { usualThreshold, type DraftForm } from "./draft";

type Following = {
  /** Call after a change to what the usual threshold depends on. */
  follow: () => void;
  /** Call when the threshold itself is edited. */
  edit: (threshold: number | null) => void;
};

/** Keeps the threshold at its usual place until it is edited. */
export function useFollowingThreshold(form: DraftForm): Following {
  const usual = (): number => usualThreshold(form.getValues("config"));
  const [edited, setEdited] = useState(() => form.getValues("config.threshold") !== usual());
  return {
    follow() {
      if (!edited) form.setValue("config.threshold", usual());
      void form.trigger(["config.min", "config.max", "config.threshold"]);
    },
    edit(threshold) {
      setEdited(true);
      form.setValue("config.threshold", threshold as number, { shouldValidate: true });
    },
  };
}
