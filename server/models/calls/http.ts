import { ReadableStream } from "node:stream/web";
import { Agent, request, type Dispatcher } from "undici";
import { shared } from "@/server/runtime";
import { refusal } from "./fault";

export type HttpRequest = {
  method: "GET" | "POST";
  headers: Record<string, string>;
  body?: string;
  signal: AbortSignal;
};

// A call has one timeout of its own; undici's would end it after 300 s of silence.
const agent = (): Agent =>
  shared("httpAgent", () => new Agent({ headersTimeout: 0, bodyTimeout: 0, maxResponseSize: 64 * 2 ** 20 }));

/** Sends one request. Redirects are not followed: they would take a key to another address. */
export function send(url: string, options: HttpRequest): Promise<Dispatcher.ResponseData> {
  return request(url, { ...options, dispatcher: agent() });
}

async function refuse({ statusCode, headers, body }: Dispatcher.ResponseData): Promise<never> {
  throw refusal(statusCode, headers as Record<string, string>, await body.text());
}

/** The text of a 2xx reply. Any other is thrown. */
export async function readText(url: string, options: HttpRequest): Promise<string> {
  const response = await send(url, options);
  return response.statusCode < 300 ? response.body.text() : refuse(response);
}

/** A `fetch` for the AI SDK, at a fraction of the built-in one's cost. Only an event stream is read as a stream. */
export async function leanFetch(url: string, options: HttpRequest, streaming: boolean): Promise<Response> {
  const response = await send(url, options);
  const { statusCode, headers, body } = response;
  if (statusCode >= 300) return refuse(response);
  if (!streaming) return new Response(await body.arrayBuffer());
  // JSON in place of a stream is an error inside a 200.
  if (String(headers["content-type"]).includes("application/json")) return refuse(response);
  return new Response(ReadableStream.from(body) as BodyInit);
}
