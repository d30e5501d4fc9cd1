import type { NextConfig } from "next";

const config: NextConfig = {
  poweredByHeader: false,
  devIndicators: false,
  // Types are checked by `npm run check`, not at every first start.
  typescript: { ignoreBuildErrors: true },
};

export default config;
