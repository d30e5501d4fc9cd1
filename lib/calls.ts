import type { Message, Tool } from "@/lib/schemas/row";

export type ChatRequest = {
  messages: Message[];
  tools?: Tool[] | null;
  /** Asks for temperature 0 where the model takes it, as judging does. */
  deterministic?: boolean;
};

export type ChatReply = {
  /** The answer without its reasoning; tool calls as JSON text. */
  text: string;
  reasoning: string | null;
  /** The passages that an application retrieved. */
  context: string | null;
  /** It ended at the token limit. */
  cutOff: boolean;
  /** Settings that the SDK dropped. */
  warnings: string[];
};

export type Usage = { inputTokens: number; outputTokens: number; estimated: boolean };

export type CallFailure = {
  /**
   * - blocked: a content filter refused this row
   * - rejected: something else about this row, such as its length
   * - transient: worth another try
   * - throttled: slow down, then try again
   * - fatal: no row can succeed until someone mends the key, model or account
   */
  kind: "blocked" | "rejected" | "transient" | "throttled" | "fatal";
  /** The provider's own words, with the key taken out. */
  message: string;
  /** For a fatal one, what to mend. */
  cause?: "key" | "model" | "credit" | "settings";
  retryAfterMs?: number;
};

/** A call never throws, unless its caller aborts it. A failed one may still have been charged for. */
export type CallOutcome<Reply> =
  { ok: true; reply: Reply; usage: Usage } | { ok: false; failure: CallFailure; usage?: Usage };

/** A model as a grader sees it: limits, retries and cost are dealt with behind it. */
export type ModelCalls = {
  chat(request: ChatRequest): Promise<CallOutcome<ChatReply>>;
  embed(texts: string[]): Promise<CallOutcome<number[][]>>;
};
