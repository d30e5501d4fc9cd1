import type { CallFailure } from "@/lib/calls";
import { Pace } from "./pace";
import { FairQueue, type Ticket } from "./queue";

type Limits = { maxConcurrency: number; requestsPerMinute: number | null };

/** A call that has had its turn. `isRepeat`: it failed this way before, and other calls have succeeded since. */
type Attempt = { startedAt: number; isRepeat: boolean };

/** This many different rows failing with no success between is the service's fault, not theirs. */
const OUTAGE_ROWS = 3;
const LONGEST_PROBE_GAP_MS = 5000;
const RAMP_CHECK_MS = 250;
const FORGET_AFTER_MS = 120_000;

/** A rate limit that asks for more than five minutes fails the task; any other failure is not taken at its word. */
export function waitAskedBy({ kind, retryAfterMs = 0 }: CallFailure): number {
  return kind === "throttled" ? retryAfterMs : Math.min(retryAfterMs, 30_000);
}

/** Every call to one model waits here for its turn. */
export class Gate {
  limits: Limits = { maxConcurrency: 1, requestsPerMinute: null };
  /** How many of the model's slots are this process's. */
  share = Infinity;
  /** Its part of the calls allowed in a minute. */
  part = 1;
  inFlight = 0;
  successes = 0;
  /** The failures since the last success. */
  trouble: { since: number; rows: Set<object>; last: CallFailure; probes: number[] } | null = null;

  private readonly queue = new FairQueue();
  private pace = new Pace(0);
  private pausedUntil = 0;
  private idleSince: number | null = -Infinity;
  private timer?: NodeJS.Timeout;

  /** `onDemand` is told when calls wait for slots that this process does not hold. */
  constructor(private readonly onDemand?: () => void) {}

  get isDown(): boolean {
    return this.trouble !== null && this.trouble.rows.size >= OUTAGE_ROWS;
  }

  get demand(): number {
    return this.inFlight + this.queue.size;
  }

  /** Resolves to whether the call may start. If it may, `leave` must follow. */
  enter(ticket: Ticket): Promise<boolean> {
    if (this.idleSince !== null) this.wake(this.idleSince);
    return new Promise((resolve) => {
      this.queue.add({ ticket, admit: () => resolve(true), turnAway: () => resolve(false) });
      if (this.queue.size === 1) this.admit();
    });
  }

  leave(): void {
    this.inFlight -= 1;
    this.admit();
  }

  turnAway(taskId: string, picks: (ticket: Ticket) => boolean): void {
    this.queue.turnAway(taskId, picks);
    this.admit();
  }

  /** The service answered, even if only to say what is wrong with a row. */
  answered(): void {
    this.successes += 1;
    this.trouble = null;
    this.pace.succeeded();
  }

  /** `row` is anything that stays the same across one call's tries. */
  failed(row: object, attempt: Attempt, failure: CallFailure): void {
    const now = performance.now();
    if (failure.kind === "throttled") this.pace.refused(now, attempt, this.limits.maxConcurrency);
    this.trouble ??= { since: Date.now(), rows: new Set(), last: failure, probes: [] };
    this.trouble.last = failure;
    if (!attempt.isRepeat && !this.isDown) this.trouble.rows.add(row);
    if (!this.isDown) return;
    this.pausedUntil = Math.max(this.pausedUntil, now + waitAskedBy(failure));
    // One wait that ends it was part of the limit; a failure after that is not.
    if (this.trouble.probes.length > 0) this.pace.resumeAt(this.pausedUntil);
  }

  /** Starts as many waiting calls as the limits allow, and comes back when time alone will allow more. */
  admit(): void {
    const { maxConcurrency, requestsPerMinute } = this.limits;
    const slots = Math.min(maxConcurrency, this.share);
    const declaredRate = requestsPerMinute ? (this.part * requestsPerMinute) / 60 : Infinity;
    while (this.queue.size > 0) {
      if (this.inFlight >= slots) return slots < maxConcurrency ? this.onDemand?.() : undefined;
      const now = performance.now();
      const waitMs = this.waitMs(now, declaredRate);
      if (waitMs > 0) {
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.admit(), waitMs).unref();
        return;
      }
      this.inFlight += 1;
      this.pace.started(now, declaredRate);
      this.queue.next(this.isDown).admit();
      if (this.trouble && this.isDown) this.trouble.probes.push(now);
    }
    if (this.inFlight === 0) this.idleSince ??= performance.now();
  }

  private waitMs(now: number, declaredRate: number): number {
    if (this.inFlight >= this.pace.allowedAtOnce(now)) return RAMP_CHECK_MS;
    // While it is down, calls go out one by one, ever further apart, to see whether it is back.
    const probes = this.trouble?.probes ?? [];
    const probeAt = (probes.at(-1) ?? -Infinity) + Math.min(LONGEST_PROBE_GAP_MS, 125 * 2 ** probes.length);
    return Math.max(this.pausedUntil - now, probeAt - now, this.pace.waitMs(now, declaredRate));
  }

  private wake(idleSince: number): void {
    const now = performance.now();
    this.idleSince = null;
    if (now - idleSince > FORGET_AFTER_MS) [this.pace, this.trouble] = [new Pace(now), null];
    else if (now - idleSince > 1000) this.pace.resumeAt(Math.max(now, this.pausedUntil));
  }
}
