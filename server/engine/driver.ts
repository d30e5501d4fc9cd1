import { shared } from "@/server/runtime";

/** What runs the handlers: Inngest, or this process. */
export type Driver = {
  start(taskId: string): Promise<void>;
  cancel(taskId: string): Promise<void>;
  /** Answers Inngest's server; the embedded driver has none. */
  serve?: (request: Request) => Promise<Response>;
  stop(): Promise<void>;
};

/** The launcher sets it, so that the engine runs from one bundle. */
export function driverSlot(): { driver?: Driver } {
  return shared("driver", () => ({}));
}

export function driver(): Driver {
  return driverSlot().driver!;
}
