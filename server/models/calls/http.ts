import { Readable } from "node:stream";
import { APICallError } from "@ai-sdk/provider";
import { Agent, request, type Dispatcher } from "undici";
import { shared } from "@/server/runtime";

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

function refusal(url: string, { statusCode, headers }: Dispatcher.ResponseData, responseBody: string): APICallError {
  const responseHeaders = headers as Record<string, string>;
  return new APICallError({ message: "", url, requestBodyValues: null, statusCode, responseHeaders, responseBody });
}

/** The text of a 2xx reply. Any other is thrown, as the AI SDK would throw it. */
export async function readText(url: string, options: HttpRequest): Promise<string> {
  const response = await send(url, options);
  const text = await response.body.text();
  if (response.statusCode >= 300) throw refusal(url, response, text);
  return text;
}

/** A `fetch` for the AI SDK, at a fraction of the built-in one's cost. Only an event stream is read as a stream. */
export async function leanFetch(url: string, options: HttpRequest, streaming: boolean): Promise<Response> {
  const response = await send(url, options);
  const { statusCode, headers, body } = response;
  if (statusCode >= 300 || (streaming && String(headers["content-type"]).includes("application/json"))) {
    throw refusal(url, response, await body.text());
  }
  return new Response(streaming ? (Readable.toWeb(body) as ReadableStream) : await body.arrayBuffer());
}
