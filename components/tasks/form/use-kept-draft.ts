import { attempt } from "es-toolkit";
import { useEffect, useState } from "react";
import { useZodForm } from "@/components/ui/form";
import { taskDraft, type Draft, type TaskForm } from "./draft";

type KeptDraft = { form: TaskForm; isRestored: boolean; forget: () => void; startOver: () => void };

/** A form whose values outlive a reload, or a visit to another page in the same tab. */
export function useKeptDraft(key: string, start: Draft): KeptDraft {
  const [kept, setKept] = useState((): Draft | null => JSON.parse(sessionStorage.getItem(key) ?? "null"));
  const form = useZodForm(taskDraft, kept ?? start);
  const forget = (): void => sessionStorage.removeItem(key);

  useEffect(() => {
    // A full store costs the copy and nothing else.
    const { unsubscribe } = form.watch(
      (values, { name }) => name && attempt(() => sessionStorage.setItem(key, JSON.stringify(values))),
    );
    return unsubscribe;
  }, [form, key]);

  function startOver(): void {
    form.reset(start);
    forget();
    setKept(null);
  }

  return { form, isRestored: kept !== null, forget, startOver };
}
