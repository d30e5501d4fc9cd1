import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import tseslint from "typescript-eslint";

/** Imports run one way: app → components → lib, and app → server → lib. */
const layer = (folder, patterns) => ({
  files: [`${folder}/**`],
  rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] },
});

export default defineConfig(
  globalIgnores([".next", "dist", "server/db/generated", "next-env.d.ts", "test-results"]),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    rules: {
      "no-undef": "off",
      eqeqeq: ["error", "smart"],
      // Playwright wants a destructured first parameter, even of a fixture that needs no other.
      "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }],
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
    },
  },
  {
    files: ["{app,components,lib,server}/**/*.{ts,tsx}"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/consistent-type-imports": "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
    },
  },
  { files: ["{app,components}/**/*.{ts,tsx}"], extends: [reactHooks.configs.flat.recommended] },
  layer("lib", [{ group: ["@/app/*", "@/components/*", "@/server/*", "node:*"] }]),
  layer("server", [{ group: ["@/app/*", "@/components/*"] }]),
  layer("components", [{ group: ["@/app/*", "node:*"] }, { group: ["@/server/*"], allowTypeImports: true }]),
);
