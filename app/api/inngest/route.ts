import { driver } from "@/server/engine/driver";

/** Closed unless Inngest is configured, and then open only to requests that its server has signed. */
async function handle(request: Request): Promise<Response> {
  return driver().serve?.(request) ?? new Response(null, { status: 404 });
}

export { handle as GET, handle as POST, handle as PUT };
