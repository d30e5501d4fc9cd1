import { ReadableStream } from "node:stream/web";
import { memoize } from "es-toolkit";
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

const partsOf = memoize((url: string) => new URL(url));

/** The body of a 2xx reply; any other is thrown. Gathered by hand, which is cheaper than a stream. */
function readBytes(url: string, { signal, ...options }: HttpRequest): Promise<Buffer> {
  const { origin, pathname, search } = partsOf(url);
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let head: { status: number; headers: object };
    let call: Dispatcher.DispatchController | undefined;
    function abort(): void {
      call?.abort(signal.reason as Error);
      reject(signal.reason);
    }
    signal.addEventListener("abort", abort);
    agent().dispatch(
      { ...options, origin, path: pathname + search },
      {
        onRequestStart(controller) {
          call = controller;
          if (signal.aborted) abort();
        },
        onResponseStart: (_, status, headers) => void (head = { status, headers }),
        onResponseData: (_, chunk) => void chunks.push(chunk),
        onResponseEnd() {
          signal.removeEventListener("abort", abort);
          const bytes = Buffer.concat(chunks);
          if (head.status < 300) resolve(bytes);
          else reject(refusal(head.status, head.headers as Record<string, string>, bytes.toString()));
        },
        onResponseError: (_, error) => reject(error),
      },
    );
  });
}

export async function readText(url: string, options: HttpRequest): Promise<string> {
  return new TextDecoder().decode(await readBytes(url, options));
}

/** As much of a Response as the AI SDK reads. A real one would build a web stream for every call. */
function responseOf(bytes: Buffer): Response {
  const chunks = [bytes].values();
  const reader = { read: async () => chunks.next(), cancel: async () => {}, releaseLock() {} };
  return { ok: true, status: 200, headers: new Map(), body: { getReader: () => reader } } as unknown as Response;
}

/** A `fetch` for the AI SDK, at a fraction of the built-in one's cost. Only an event stream is read as a stream. */
export async function leanFetch(url: string, options: HttpRequest, streaming: boolean): Promise<Response> {
  if (!streaming) return responseOf(await readBytes(url, options));
  const { statusCode, headers, body } = await send(url, options);
  // JSON in place of a stream is an error inside a 200.
  if (statusCode >= 300 || String(headers["content-type"]).includes("application/json")) {
    throw refusal(statusCode, headers as Record<string, string>, await body.text());
  }
  return new Response(ReadableStream.from(body) as BodyInit);
}
