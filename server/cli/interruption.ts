/** Turns Ctrl-C and SIGTERM into a signal, so that a command can tidy up. npm passes each on twice. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => controller.abort(new Error("Interrupted.")));
  return controller.signal;
}
