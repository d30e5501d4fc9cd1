/** `Evaluation_20270102_120454`, by the clock of whoever asks: the reader's in a browser, or else the server's. */
export function defaultTaskName(now = new Date()): string {
  const local = new Date(now.getTime() - 60_000 * now.getTimezoneOffset());
  return `Evaluation_${local.toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "_")}`;
}
