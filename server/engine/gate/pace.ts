import { clamp } from "es-toolkit";

const FIRST_CONCURRENCY = 16;
const DOUBLING_MS = 500;
/** A timer that fires late may make up for this much, and no more. */
const CATCH_UP_MS = 20;
/** Past these shares of refusals, the caller is the cause. Below them, it may be the provider's own hiccups. */
const HEAVY = { latest: 0.45, lately: 0.22 };

/** Finds how many calls a provider takes at once and in a second, from which ones it refuses. */
export class Pace {
  private concurrency = FIRST_CONCURRENCY;
  /** Calls a second; no limit until the provider shows one. */
  private rate = Infinity;
  /** Refusals that stay light cannot pull the rate below this. */
  private floor = 0;
  /** The share refused of about the last ten calls, and of the last fifty. */
  private refusals = { latest: 0, lately: 0 };
  private successesSinceCut = 0;
  private cutAt = -Infinity;
  private lastStartAt = -Infinity;
  /** One that did not open on a refusal may include an allowance that the provider had saved up. */
  private window = { since: 0, admitted: 0, opensOnRefusal: false };

  constructor(private readonly bornAt: number) {
    this.resumeAt(bornAt);
  }

  allowedAtOnce(now: number): number {
    // Slow models would take minutes to reach their ceiling by successes alone.
    const ramp = this.cutAt < 0 ? FIRST_CONCURRENCY * 2 ** Math.floor((now - this.bornAt) / DOUBLING_MS) : 1;
    return Math.max(ramp, Math.floor(this.concurrency));
  }

  /** How long until the next call may start. */
  waitMs(now: number, declaredRate: number): number {
    return this.lastStartAt + 1000 / Math.min(this.rate, declaredRate) - now;
  }

  started(now: number, declaredRate: number): void {
    this.lastStartAt = now + Math.max(this.waitMs(now, declaredRate), -CATCH_UP_MS);
    this.window.admitted += 1;
  }

  /** Time in which nothing was asked says nothing about the limit. */
  resumeAt(time: number): void {
    this.window = { since: time, admitted: 0, opensOnRefusal: false };
  }

  succeeded(): void {
    this.count(0);
    this.concurrency += this.cutAt < 0 ? 0.5 : 0.25;
    // Probes gently at first, and faster the longer nothing is refused.
    this.successesSinceCut += 1;
    this.rate *=
      1 + clamp(0.02 / this.rate, 0.0005, 0.002) * (1 + this.successesSinceCut / clamp(2 * this.rate, 10, 50));
  }

  refused(now: number, call: { startedAt: number; isRepeat: boolean }, ceiling: number): void {
    if (call.startedAt >= this.window.since) this.window.admitted -= 1;
    if (call.isRepeat && this.rate === Infinity) return;
    this.count(1);
    const isHeavy = this.refusals.latest > HEAVY.latest || this.refusals.lately > HEAVY.lately;
    const isSameBurst = call.startedAt <= this.cutAt || (this.cutAt >= 0 && this.successesSinceCut === 0);
    if (isSameBurst || (!isHeavy && this.rate === Infinity)) return;
    if (isHeavy) [this.concurrency, this.floor] = [Math.max(1, 0.7 * Math.min(this.allowedAtOnce(now), ceiling)), 0];
    const rate = 0.97 * this.measure(now);
    // Slowing down has not helped, so speed is not the cause.
    if (rate < this.floor) this.floor *= 1.02;
    this.rate = Math.max(rate, this.floor);
    this.cutAt = now;
    this.successesSinceCut = 0;
  }

  private count(refused: 0 | 1): void {
    this.refusals.latest += (refused - this.refusals.latest) / 10;
    this.refusals.lately += (refused - this.refusals.lately) / 50;
  }

  /** What got through between two refusals is the limit. Until there is enough to tell, the present rate stands. */
  private measure(now: number): number {
    const { since, admitted, opensOnRefusal } = this.window;
    const seconds = (now - since) / 1000;
    if (admitted < 5 || (this.rate < Infinity && seconds < 1)) return this.rate;
    const measured = admitted / Math.max(1, seconds);
    this.floor = Math.max(this.floor, (opensOnRefusal ? 0.8 : 0.5) * measured);
    this.window = { since: now, admitted: 0, opensOnRefusal: true };
    return measured;
  }
}
