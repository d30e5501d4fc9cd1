"use client";

import { zodResolver } from "@hookform/resolvers/zod";
import { isTRPCClientError } from "@trpc/client";
import { useLocale } from "next-intl";
import type { ComponentProps, ReactNode, SyntheticEvent } from "react";
import {
  FormProvider,
  useController,
  useForm,
  type ControllerRenderProps,
  type DefaultValues,
  type FieldPath,
  type FieldValues,
  type UseFormReturn,
} from "react-hook-form";
import type { z } from "zod";
import { en, zhCN } from "zod/locales";
import { problem } from "@/lib/problem";
import { lengthOf } from "@/lib/text";
import { cn } from "./cn";
import { Field, type FieldProps } from "./field";
import { useExplain } from "./use-explain";

const ZOD_MESSAGES = { en: en().localeError, zh: zhCN().localeError };

/** The commonest of zod's own messages, in plainer words. */
function plainMessage(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input == null || issue.input === "") return problem("problems.required");
  if (issue.code === "invalid_type" && issue.expected === "int") return problem("common.problems.whole");
  if (issue.code === "too_small" && issue.origin === "number")
    return problem(issue.inclusive ? "common.problems.atLeast" : "common.problems.above", {
      limit: Number(issue.minimum),
    });
  if (issue.code === "too_big" && issue.origin === "number" && issue.inclusive)
    return problem("common.problems.atMost", { limit: Number(issue.maximum) });
}

/** A form that checks as one types. */
export function useZodForm<Input extends FieldValues, Output>(
  schema: z.ZodType<Output, Input>,
  defaultValues: NoInfer<DefaultValues<Input>>,
): UseFormReturn<Input, unknown, Output> {
  const zodMessage = ZOD_MESSAGES[useLocale()];
  return useForm({
    defaultValues,
    mode: "onChange",
    resolver: zodResolver(schema, { error: (issue) => plainMessage(issue) ?? zodMessage(issue) }),
  });
}

type FormProps<Input extends FieldValues, Output> = Omit<ComponentProps<"form">, "onSubmit"> & {
  form: UseFormReturn<Input, unknown, Output>;
  onSubmit: (values: Output) => unknown;
};

export function Form<Input extends FieldValues, Output>({
  form,
  onSubmit,
  className,
  ...props
}: FormProps<Input, Output>): ReactNode {
  async function submit(event: SyntheticEvent): Promise<void> {
    const element = event.currentTarget;
    // Not every control has a ref by which the form could focus it.
    const showMistake = (): void =>
      void setTimeout(() => element.querySelector<HTMLElement>("[aria-invalid]")?.focus());
    try {
      await form.handleSubmit((values) => onSubmit(values), showMistake)(event);
    } catch (error) {
      // The mutation has shown the refusal.
      if (!isTRPCClientError(error)) throw error;
    }
  }
  return (
    <FormProvider {...form}>
      <form noValidate onSubmit={submit} className={cn("flex flex-col gap-4", className)} {...props} />
    </FormProvider>
  );
}

/** The first message in an error, which for a list or an object is a tree of them. */
function firstMessage(error: unknown): string | undefined {
  if (typeof error !== "object" || error === null) return undefined;
  if ("message" in error && typeof error.message === "string") return error.message;
  return Object.values({ ...error, ref: undefined })
    .map(firstMessage)
    .find(Boolean);
}

type FormFieldProps<Input extends FieldValues, Output, Name extends FieldPath<Input>> = Omit<FieldProps, "counter"> & {
  form: UseFormReturn<Input, unknown, Output>;
  name: Name;
  /** Shows a counter of characters. */
  max?: number;
  children: (field: ControllerRenderProps<Input, Name>) => ReactNode;
};

export function FormField<Input extends FieldValues, Output, Name extends FieldPath<Input>>({
  form,
  name,
  max,
  children,
  ...props
}: FormFieldProps<Input, Output, Name>): ReactNode {
  const explain = useExplain();
  const { field, fieldState, formState } = useController({ control: form.control, name });
  // An empty field that nobody has come to yet is no mistake.
  const isAhead = field.value === "" && !fieldState.isTouched && !formState.isSubmitted;
  const message = isAhead ? undefined : firstMessage(fieldState.error);
  return (
    <Field
      error={message && explain(message)}
      counter={max ? { length: lengthOf(field.value ?? ""), max } : undefined}
      {...props}
    >
      {children(field)}
    </Field>
  );
}
