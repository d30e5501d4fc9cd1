import { OpenAICompatibleChatLanguageModel, OpenAICompatibleEmbeddingModel } from "@ai-sdk/openai-compatible";
import type { EmbeddingModelV3, LanguageModelV3 } from "@ai-sdk/provider";
import { toMerged } from "es-toolkit";
import type { ModelSnapshot } from "@/lib/schemas/model";
import type { Credentials } from "../credentials";
import { leanFetch, type HttpRequest } from "./http";

/** A snapshot's model, at its provider's current address. */
export type Endpoint = ModelSnapshot & Credentials & { streaming: boolean };

export type Sdk = { chat(id: string): LanguageModelV3; embeddingModel(id: string): EmbeddingModelV3 };

export function withExtraBody(body: string, { parameters: { extraBody } }: Endpoint): string {
  return extraBody ? JSON.stringify(toMerged(JSON.parse(body) as object, extraBody)) : body;
}

/** A vendor's own package is loaded only when it is needed. */
export async function loadSdk(endpoint: Endpoint): Promise<Sdk> {
  const options = {
    baseURL: endpoint.baseUrl,
    // Never undefined: the SDK would then send a key from the server's environment.
    apiKey: endpoint.apiKey,
    headers: endpoint.headers,
    fetch(url: unknown, init: unknown): Promise<Response> {
      const request = init as Required<HttpRequest>;
      return leanFetch(String(url), { ...request, body: withExtraBody(request.body, endpoint) }, endpoint.streaming);
    },
  };
  switch (endpoint.providerType) {
    case "openai":
      return (await import("@ai-sdk/openai")).createOpenAI(options);
    case "azure":
      return (await import("@ai-sdk/azure")).createAzure(options);
    case "anthropic":
      return (await import("@ai-sdk/anthropic")).createAnthropic(options);
    case "google":
      return (await import("@ai-sdk/google")).createGoogleGenerativeAI(options);
    case "openai_compatible": {
      // createOpenAICompatible would build the same URL and headers again for every call.
      const headers = { ...(endpoint.apiKey && { authorization: `Bearer ${endpoint.apiKey}` }), ...endpoint.headers };
      const base = endpoint.baseUrl.replace(/\/$/, "");
      const config = {
        provider: "endpoint",
        url: ({ path }: { path: string }) => base + path,
        headers: () => headers,
        fetch: options.fetch,
      };
      return {
        chat: (id) => new OpenAICompatibleChatLanguageModel(id, { ...config, includeUsage: true }),
        embeddingModel: (id) => new OpenAICompatibleEmbeddingModel(id, config),
      };
    }
    case "application":
      throw new Error("An application is called without an SDK.");
  }
}
