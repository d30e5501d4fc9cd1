type Runs<Run> = { runs: Run[] };

/** The earlier task's run of the same name, or else the one that this run has replaced. */
export function predecessorOf<Run extends { name: string }>(
  run: Run,
  task: Runs<Run>,
  earlier: Runs<Run>,
): Run | undefined {
  const isGone = ({ name }: Run): boolean => task.runs.every((other) => other.name !== name);
  return (
    earlier.runs.find(({ name }) => name === run.name) ??
    earlier.runs.find((other, place) => task.runs[place] === run && isGone(other))
  );
}
