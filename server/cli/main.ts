#!/usr/bin/env node
import { fileURLToPath } from "node:url";
import { Command } from "commander";

const root = fileURLToPath(new URL("..", import.meta.url));

const program = new Command("assay").description("Evaluate language models and prompts on your own questions.");

// Each command loads its own code, so that none pays for another's.
program
  .command("serve")
  .description("start the web app")
  .option("--dev", "compile pages as they change (in a checkout)")
  .action(async (options: { dev?: boolean }) => (await import("./serve")).serve(root, options));

program
  .command("reset-password")
  .description("print a link with which a person sets a new password")
  .argument("<email>")
  .action(async (email: string) => (await import("./reset-password")).resetPassword(root, email));

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
process.exit();
