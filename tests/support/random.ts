/** A seeded stream of numbers from 0 up to 1 (Park and Miller's minimal standard generator). */
export function seededRandom(seed: number): () => number {
  const MODULUS = 2 ** 31 - 1;
  let state = seed;
  const next = () => (state = (state * 48_271) % MODULUS) / MODULUS;
  next();
  return next;
}

/** Rows on which a candidate wins (1), loses (−1) or draws (0), by chance. */
export function drawDifferences(random: () => number, rows: number, wins: number, losses: number): number[] {
  return Array.from({ length: rows }, () => {
    const draw = random();
    return draw < wins ? 1 : draw < wins + losses ? -1 : 0;
  });
}
