import { createGrader } from "@/lib/grading";
import { dimensionConfig } from "@/lib/schemas/dimension";

export const sampleOf = (output, completion = null, more = {}) => ({
  messages: [{ role: "user", content: "A question" }],
  output,
  completion,
  context: null,
  metadata: {},
  ...more,
});

export const gradeWith = async (config, sample, calls = undefined) =>
  createGrader(dimensionConfig.parse(config))(sample, calls);
