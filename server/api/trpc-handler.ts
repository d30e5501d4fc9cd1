import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import { checkOrigin } from "@/server/access/origin";
import { readBody } from "./body";
import { contextOf } from "./context";
import { failureResponse, logUnexpected } from "./failure";
import { appRouter } from "./router";

export async function handleTrpc(request: Request): Promise<Response> {
  try {
    checkOrigin(request);
    const { url, method, headers, signal } = request;
    return await fetchRequestHandler({
      endpoint: "/api/trpc",
      req: new Request(url, { method, headers, signal, body: method === "POST" ? await readBody(request) : null }),
      router: appRouter,
      allowMethodOverride: true,
      createContext: () => contextOf(headers),
      onError: ({ error }) => logUnexpected(error),
    });
  } catch (error) {
    return failureResponse(error, "en");
  }
}
