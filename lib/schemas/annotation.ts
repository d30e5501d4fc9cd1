import { z } from "zod";
import { problem } from "@/lib/problem";
import { id, text } from "./common";

export const MAX_LABELS_PER_ITEM = 5;
const MAX_ANNOTATORS = 200;

export const annotationMode = z.enum(["single", "comparative", "application"]);
export type AnnotationMode = z.infer<typeof annotationMode>;

export const annotatorIds = z
  .array(id)
  .max(MAX_ANNOTATORS)
  .overwrite((ids) => [...new Set(ids)]);

/** How a task's manual dimensions are labelled. */
export const annotationSettings = z
  .object({
    mode: annotationMode,
    annotatorIds: annotatorIds.default([]),
    labelsPerItem: z.int().min(1).max(MAX_LABELS_PER_ITEM).default(1),
    hideReference: z.boolean().default(false),
    /** Application mode: the business context and the metadata columns shown with each item. */
    context: text(20_000).optional(),
    metadataKeys: z.array(text(200)).max(100).default([]),
    /** Judged PK: it takes the annotators' place. */
    judgeModelId: id.optional(),
  })
  .superRefine((settings, check) => {
    const refuse = (field: string, message: string): void => check.addIssue({ code: "custom", path: [field], message });
    const people = settings.annotatorIds.length;
    if (settings.judgeModelId) {
      if (settings.mode !== "comparative") refuse("judgeModelId", problem("annotation.problems.judgeOutsidePk"));
    } else if (people === 0) {
      refuse("annotatorIds", problem("annotation.problems.noAnnotators"));
    } else if (settings.labelsPerItem > people) {
      refuse(
        "labelsPerItem",
        problem("annotation.problems.tooFewAnnotators", { labels: settings.labelsPerItem, people }),
      );
    }
  });
export type AnnotationSettings = z.infer<typeof annotationSettings>;
