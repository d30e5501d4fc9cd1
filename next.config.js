// Plain JavaScript, because an installed package loads it too, with none of the tools that build the pages.
import { PHASE_PRODUCTION_SERVER } from "next/constants.js";

/** @type {import("next").NextConfig} */
const config = {
  poweredByHeader: false,
  devIndicators: false,
  // Its check for `"coerce" in z` comes out false once webpack has optimised it, and it then refuses numbers in a query.
  serverExternalPackages: ["trpc-to-openapi"],
  // A page that nobody opens takes no memory.
  experimental: { preloadEntriesOnStart: false },
  // Types are checked by `npm run check`, not at every first start.
  typescript: { ignoreBuildErrors: true },
};

export default async function configure(phase) {
  if (phase === PHASE_PRODUCTION_SERVER) return config;
  const { default: createNextIntlPlugin } = await import("next-intl/plugin");
  return createNextIntlPlugin("./app/i18n.ts")(config);
}
