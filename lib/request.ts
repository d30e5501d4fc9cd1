import type { ChatRequest } from "@/lib/calls";
import type { Row } from "@/lib/schemas/row";
import { fillTemplate } from "@/lib/template";

/** What the evaluated model is sent for a row. */
export function requestFor(
  { systemPrompt, template }: { systemPrompt: string | null; template: string | null },
  row: Row,
): ChatRequest {
  let { messages } = row;
  const last = messages.findLastIndex(({ role }) => role === "user");
  if (template && last >= 0) {
    const content = fillTemplate(template, { prompt: messages[last].content, metadata: row.metadata });
    messages = messages.with(last, { role: "user", content });
  }
  if (systemPrompt) {
    // Many chat templates take only one system message.
    const [first, ...rest] = messages;
    messages =
      first.role === "system"
        ? [{ role: "system", content: `${systemPrompt}\n\n${first.content}` }, ...rest]
        : [{ role: "system", content: systemPrompt }, ...messages];
  }
  return { messages, tools: row.tools };
}
