const [QUICK_MS, SLOW_MS] = [20, 50];
const FEWEST = 64;

/** How many positions to take in a step, so that each is short and others' requests get through between them. */
export class Pace {
  size = FEWEST;

  constructor(private readonly most: number) {}

  async step<Value>(work: (size: number) => Promise<Value>): Promise<Value> {
    const started = performance.now();
    const value = await work(this.size);
    const took = performance.now() - started;
    if (took < QUICK_MS) this.size = Math.min(this.most, this.size * (took < QUICK_MS / 4 ? 4 : 2));
    else if (took > SLOW_MS) this.size = Math.max(FEWEST, Math.ceil(this.size * 0.7));
    return value;
  }
}
