/** The calls for one output or verdict. Within a task, the lowest rank goes first, and in it what has been started. */
export type Ticket = { taskId: string; rank: number; hasStarted: boolean };

type Waiter = { ticket: Ticket; admit: () => void; turnAway: () => void };

type Lane = { rank: number; fresh: Waiter[]; started: Waiter[] };

/** Tasks take turns, so a small one is never stuck behind a large one. */
export class FairQueue {
  /** In the order of their next turn; each task's lanes by rank. */
  private readonly tasks = new Map<string, Lane[]>();
  size = 0;

  add(waiter: Waiter): void {
    const { taskId, rank } = waiter.ticket;
    const lanes = this.tasks.get(taskId) ?? [];
    let lane = lanes.find((each) => each.rank === rank);
    if (!lane) {
      lanes.push((lane = { rank, fresh: [], started: [] }));
      this.tasks.set(
        taskId,
        lanes.sort((a, b) => a.rank - b.rank),
      );
    }
    (waiter.ticket.hasStarted ? lane.started : lane.fresh).push(waiter);
    this.size += 1;
  }

  /** With `freshFirst`, a few rows that always fail cannot pass for an outage. */
  next(freshFirst: boolean): Waiter {
    const [[taskId, lanes]] = this.tasks;
    const untried = freshFirst ? lanes.find(({ fresh }) => fresh.length > 0)?.fresh.shift() : undefined;
    const waiter = untried ?? lanes[0].started.shift() ?? lanes[0].fresh.shift()!;
    waiter.ticket.hasStarted = true;
    this.size -= 1;
    this.tasks.delete(taskId);
    this.keep(taskId, lanes);
    return waiter;
  }

  /** Turns away a task's waiters, or those of them that `picks`. */
  turnAway(taskId: string, picks: (ticket: Ticket) => boolean): void {
    const lanes = this.tasks.get(taskId) ?? [];
    const stays = (waiter: Waiter): boolean => {
      if (!picks(waiter.ticket)) return true;
      this.size -= 1;
      waiter.turnAway();
      return false;
    };
    this.keep(
      taskId,
      lanes.map(({ rank, fresh, started }) => ({ rank, fresh: fresh.filter(stays), started: started.filter(stays) })),
    );
  }

  private keep(taskId: string, lanes: Lane[]): void {
    const left = lanes.filter(({ fresh, started }) => fresh.length + started.length > 0);
    if (left.length > 0) this.tasks.set(taskId, left);
    else this.tasks.delete(taskId);
  }
}
