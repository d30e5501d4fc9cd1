const OPENING = /^\s*<think>/;
const CLOSING = "</think>";

/**
 * Splits a leading `<think>` block from the answer. The block may lack its closing tag (the reply was cut off) or its
 * opening one (the chat template wrote it). A block that opens later in the text belongs to the answer.
 */
export function splitReasoning(reply: string): { text: string; reasoning: string | null } {
  const opening = OPENING.exec(reply)?.[0];
  const end = reply.indexOf(CLOSING);
  if (opening === undefined && (end < 0 || reply.lastIndexOf("<think>", end) >= 0)) {
    return { text: reply, reasoning: null };
  }
  return {
    text: end < 0 ? "" : reply.slice(end + CLOSING.length).trimStart(),
    reasoning: reply.slice(opening?.length, end < 0 ? undefined : end).trim() || null,
  };
}
