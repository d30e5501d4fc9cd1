/**
 * Each run's composite on one row, from `means[run][dimension]`: its normalised mean over the row's repeats, or NaN
 * where it has no score. Only dimensions that every run scored count; null when there is none.
 */
export function rowComposites(means: readonly (readonly number[])[], weights?: readonly number[]): number[] | null {
  const shares = means[0].map((_, at) => (means.some((run) => Number.isNaN(run[at])) ? 0 : (weights?.[at] ?? 1)));
  const whole = shares.reduce((total, share) => total + share, 0);
  if (whole === 0) return null;
  return means.map(
    (run) => run.reduce((total, mean, at) => (shares[at] ? total + shares[at] * mean : total), 0) / whole,
  );
}

/** A value on a dimension's own scale, moved to 0-1. */
export function normalise(value: number, { min, max }: { min: number; max: number }): number {
  return (value - min) / (max - min);
}
