import type { ProviderType } from "./schemas/model";

type Preset = { type: ProviderType; baseUrl: string; needsKey?: true; example?: string };

const compatible = "openai_compatible";
const modelStudio = (host: string): Preset => ({
  type: compatible,
  baseUrl: `https://${host}.aliyuncs.com/compatible-mode/v1`,
  needsKey: true,
});

/** Where a preset has no `baseUrl`, the admin types one like its `example`. */
const PRESETS = {
  compatible: { type: compatible, baseUrl: "", example: "https://llm.example.com/v1" },
  beijing: modelStudio("dashscope"),
  singapore: modelStudio("dashscope-intl"),
  virginia: modelStudio("dashscope-us"),
  workspace: {
    ...modelStudio(""),
    baseUrl: "",
    example: "https://WORKSPACE.REGION.maas.aliyuncs.com/compatible-mode/v1",
  },
  openai: { type: "openai", baseUrl: "https://api.openai.com/v1", needsKey: true },
  anthropic: { type: "anthropic", baseUrl: "https://api.anthropic.com/v1", needsKey: true },
  google: { type: "google", baseUrl: "https://generativelanguage.googleapis.com/v1beta", needsKey: true },
  azure: { type: "azure", baseUrl: "", needsKey: true, example: "https://RESOURCE.openai.azure.com/openai/v1" },
  deepseek: { type: compatible, baseUrl: "https://api.deepseek.com/v1", needsKey: true },
  openrouter: { type: compatible, baseUrl: "https://openrouter.ai/api/v1", needsKey: true },
  vllm: { type: compatible, baseUrl: "http://127.0.0.1:8000/v1" },
  ollama: { type: compatible, baseUrl: "http://127.0.0.1:11434/v1" },
  llamacpp: { type: compatible, baseUrl: "http://127.0.0.1:8080/v1" },
  application: { type: "application", baseUrl: "", example: "https://rag.example.com/ask" },
} satisfies Record<string, Preset>;

export type PresetName = keyof typeof PRESETS;
export const PROVIDER_PRESETS: Record<PresetName, Preset> = PRESETS;
