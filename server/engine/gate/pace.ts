const FIRST_CONCURRENCY = 16;
const DOUBLING_MS = 500;
/** Three refusals close together pass this; one now and then does not. */
const HEAVY_REFUSAL = 0.25;
/** A timer that fires late may make up for this much, and no more. */
const CATCH_UP_MS = 20;

/** Finds how many calls a provider takes at once and in a second, from which ones it refuses. */
export class Pace {
  private concurrency = FIRST_CONCURRENCY;
  /** Calls a second; no limit until the provider shows one. */
  private rate = Infinity;
  /** The best rate since refusals were last heavy. Stray refusals cannot pull the rate far below it. */
  private proven = 0;
  private recentRefusals = 0;
  private successesSinceCut = 0;
  private cutAt = -Infinity;
  private nextStartAt = 0;
  /** One that did not open on a refusal may include an allowance that the provider had saved up. */
  private window = { since: 0, admitted: 0, refused: 0, opensOnRefusal: false };

  constructor(private readonly bornAt: number) {
    this.resumeAt(bornAt);
  }

  private get isLimited(): boolean {
    return this.rate < Infinity;
  }

  allowedAtOnce(now: number): number {
    // Slow models would take minutes to reach their ceiling by successes alone.
    const ramp = this.cutAt < 0 ? FIRST_CONCURRENCY * 2 ** Math.floor((now - this.bornAt) / DOUBLING_MS) : 1;
    return Math.max(ramp, Math.floor(this.concurrency));
  }

  /** How long until the next call may start. */
  waitMs(now: number): number {
    return this.nextStartAt - now;
  }

  started(now: number, declaredRate: number): void {
    this.nextStartAt = Math.max(this.nextStartAt, now - CATCH_UP_MS) + 1000 / Math.min(this.rate, declaredRate);
    this.window.admitted += 1;
  }

  /** Time in which nothing was asked says nothing about the limit. */
  resumeAt(time: number): void {
    this.window = { since: time, admitted: 0, refused: 0, opensOnRefusal: false };
  }

  succeeded(): void {
    this.recentRefusals *= 0.9;
    this.concurrency += this.cutAt < 0 ? 1 : 0.25;
    // Probes gently at first, and faster the longer nothing is refused.
    this.successesSinceCut += 1;
    this.rate *= 1 + 0.0005 * (1 + this.successesSinceCut / 50);
  }

  refused(now: number, call: { startedAt: number; isRepeat: boolean }, ceiling: number): void {
    if (call.startedAt >= this.window.since) {
      this.window.admitted -= 1;
      this.window.refused += 1;
    }
    if (call.isRepeat) return;
    this.recentRefusals = 0.9 * this.recentRefusals + 0.1;
    const isHeavy = this.recentRefusals > HEAVY_REFUSAL;
    // Calls that were already under way at the last cut belong to the burst that caused it.
    if (call.startedAt <= this.cutAt || !(isHeavy || this.isLimited)) return;
    if (isHeavy) this.concurrency = Math.max(1, 0.7 * Math.min(this.allowedAtOnce(now), ceiling));
    this.cutRate(now);
    this.cutAt = now;
    this.successesSinceCut = 0;
  }

  /** What got through between two refusals is the limit. */
  private cutRate(now: number): void {
    const { since, admitted, refused, opensOnRefusal } = this.window;
    const seconds = (now - since) / 1000;
    if (admitted < 5 || (this.isLimited && seconds < 1)) {
      this.rate = Math.max(0.97 * this.rate, 0.8 * this.proven);
      return;
    }
    const measured = admitted / Math.max(1, seconds);
    if (refused > 0.2 * admitted) this.proven = 0;
    if (opensOnRefusal) this.proven = Math.max(measured, this.proven);
    this.rate = Math.max(0.97 * measured, 0.8 * this.proven);
    this.window = { since: now, admitted: 0, refused: 0, opensOnRefusal: true };
  }
}
