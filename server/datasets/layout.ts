// How rows are laid out in a download, so that it imports again as the same rows.
import { isSingleTurn, promptOf, type Message, type Row, type Tool } from "@/lib/schemas/row";
import { fieldsFor, METADATA_PREFIX, normalize } from "./import/columns";
import type { Totals } from "./totals";

export type RowColumn = { name: string; cell: (row: Row) => string | null };

/** ChatML as OpenAI writes it. */
function chatOf({ messages, completion }: Row): object[] {
  // A conversation that ends on the assistant would lose that turn to the reference, unless the reference follows it.
  const reference: Message[] =
    messages.at(-1)?.role === "assistant" ? [{ role: "assistant", content: completion ?? "" }] : [];
  return [...messages, ...reference].map(({ role, content, toolCalls, toolCallId }) => ({
    role,
    content,
    tool_calls: toolCalls?.map(({ id, ...call }) => ({ id, type: "function", function: call })),
    tool_call_id: toolCallId,
  }));
}

function toolsOf(tools: Tool[]): object[] {
  return tools.map((tool) => ({ type: "function", function: tool }));
}

/** For JSON Lines: the question's fields. Output, Context and `metadata` are the caller's to add. */
export function questionRecord(row: Row): object {
  return {
    ...(isSingleTurn(row) ? { Prompt: row.messages[0].content } : { messages: chatOf(row) }),
    ...(row.tools && { tools: toolsOf(row.tools) }),
    Completion: row.completion,
  };
}

/** For a sheet: Prompt, then messages and tools where some row has them, then Completion. */
export function questionColumns({
  conversationCount,
  toolCount,
}: Pick<Totals, "conversationCount" | "toolCount">): RowColumn[] {
  const messages: RowColumn = {
    name: "messages",
    cell: (row) => (isSingleTurn(row) ? null : JSON.stringify(chatOf(row))),
  };
  const tools: RowColumn = { name: "tools", cell: (row) => row.tools && JSON.stringify(toolsOf(row.tools)) };
  return [
    { name: "Prompt", cell: (row) => promptOf(row.messages) },
    ...(conversationCount > 0 ? [messages] : []),
    ...(toolCount > 0 ? [tools] : []),
    { name: "Completion", cell: (row) => row.completion },
  ];
}

/** For a sheet. A key that would read back as something else, or that is among `taken`, is written metadata.KEY. */
export function metadataColumns(keys: string[], taken: string[] = []): RowColumn[] {
  const fieldOf = fieldsFor({ type: "inference_result" });
  const isPlain = (key: string): boolean =>
    key !== "" &&
    key === key.trim() &&
    !fieldOf(key) &&
    !key.startsWith(METADATA_PREFIX) &&
    !taken.map(normalize).includes(normalize(key));
  return keys.map((key) => ({
    name: isPlain(key) ? key : METADATA_PREFIX + key,
    cell: ({ metadata }) => (Object.hasOwn(metadata, key) ? metadata[key] : null),
  }));
}
