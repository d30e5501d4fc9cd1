import type { NextConfig } from "next";
import createNextIntlPlugin from "next-intl/plugin";

const config: NextConfig = {
  poweredByHeader: false,
  devIndicators: false,
  // Types are checked by `npm run check`, not at every first start.
  typescript: { ignoreBuildErrors: true },
};

export default createNextIntlPlugin("./app/i18n.ts")(config);
