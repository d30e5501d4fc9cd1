import type { Item, Label, NextItem, Progress } from "@/lib/schemas/annotation-item";
import type { Page } from "@/lib/schemas/common";

export type SessionApi = {
  next(): Promise<NextItem>;
  submit(id: string, label: Label): Promise<unknown>;
  skip(id: string): Promise<unknown>;
  restoreSkipped(): Promise<unknown>;
  release(): unknown;
  labelled(cursor: string | undefined): Promise<Page<{ item: Item; label: Label }>>;
};

/** An item that the person has seen. `saved` is the label that the server has. */
export type Entry = {
  item: Item;
  draft: Label;
  saved: Label | null;
  status: "new" | "sending" | "done" | "failed";
  error?: Error;
};

export type SessionState = {
  /** Only the last can be new. */
  trail: Entry[];
  /** The entry on screen; past the end when there is none. */
  index: number;
  upcoming: Item | null;
  progress: Progress | null;
  /** Requests that have not been answered. */
  pending: number;
  /** The server has not said what is next since the last label or skip. */
  isBehind: boolean;
  loadError: Error | null;
};

const newEntry = (item: Item): Entry => ({ item, draft: { values: {}, comment: "" }, saved: null, status: "new" });

/** Takes in what the server holds for the person, which may by now be other items than the ones loaded ahead. */
function withOffer(state: SessionState, { item, upcoming, progress }: NextItem): Partial<SessionState> {
  const seen = state.trail.filter(({ status }) => status !== "new");
  const seenIds = new Set(seen.map((entry) => entry.item.id));
  const offered = [item, upcoming].flatMap((each) => (each && !seenIds.has(each.id) ? each : []));
  const kept = state.trail.find((entry) => entry.status === "new" && offered.some(({ id }) => id === entry.item.id));
  const current = kept ?? offered.map(newEntry).at(0);
  return {
    trail: current ? [...seen, current] : seen,
    upcoming: offered.find(({ id }) => id !== current?.item.id) ?? null,
    progress,
    isBehind: seen.some(({ status }) => status === "sending"),
    loadError: null,
  };
}

/**
 * One person's sitting. The screen moves on at once, and requests follow in order; a label that is refused or does
 * not arrive comes back on screen with its choices.
 */
export class Session {
  state: SessionState = {
    trail: [],
    index: 0,
    upcoming: null,
    progress: null,
    pending: 0,
    isBehind: false,
    loadError: null,
  };
  private requests: Promise<unknown> = Promise.resolve();
  private earlierCursor: string | null | undefined;
  private readonly listeners = new Set<() => void>();

  constructor(private readonly api: SessionApi) {}

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  refresh(): Promise<unknown> {
    return this.inTurn(() => this.loadNext());
  }

  leave(): Promise<unknown> {
    return this.inTurn(async () => void (await this.api.release()));
  }

  edit(draft: Label): void {
    this.change(this.state.trail[this.state.index].item.id, { draft });
  }

  submit(): Promise<unknown> {
    const { item, draft } = this.state.trail[this.state.index];
    return this.send(item.id, draft, () => this.api.submit(item.id, draft));
  }

  skip(): Promise<unknown> {
    const { item, saved } = this.state.trail[this.state.index];
    return this.send(item.id, saved, () => this.api.skip(item.id));
  }

  restoreSkipped(): Promise<unknown> {
    return this.inTurn(async () => {
      await this.api.restoreSkipped();
      const trail = this.state.trail.filter(({ status, saved }) => saved !== null || status === "failed");
      this.set({ trail, index: trail.length });
      await this.loadNext();
    });
  }

  /** Changes to a saved label that were not submitted are dropped, so that what one comes back to is what counts. */
  goTo(index: number): void {
    const left = this.state.trail.at(this.state.index);
    if (left?.status === "done" && left.saved) this.change(left.item.id, { draft: left.saved });
    const { trail } = this.state;
    this.set({ index: Math.max(0, Math.min(index, trail.length - Number(trail.at(-1)?.status === "new"))) });
  }

  /** Before the start of this sitting come the labels of earlier ones. */
  async goBack(): Promise<void> {
    if (this.state.index === 0) await this.inTurn(() => this.loadEarlier());
    this.goTo(this.state.index - 1);
  }

  private send(id: string, saved: Label | null, request: () => Promise<unknown>): Promise<unknown> {
    this.change(id, { status: "sending", error: undefined });
    const { trail, index, upcoming } = this.state;
    const showsUpcoming = upcoming !== null && index === trail.length - 1;
    this.set({
      index: index + 1,
      isBehind: true,
      ...(showsUpcoming && { trail: [...trail, newEntry(upcoming)], upcoming: null }),
    });
    return this.inTurn(async () => {
      try {
        await request();
      } catch (error) {
        this.change(id, { status: "failed", error: error as Error });
        return this.goTo(this.state.trail.findIndex(({ status }) => status === "failed"));
      }
      this.change(id, { status: "done", saved });
      await this.loadNext();
    });
  }

  private async loadNext(): Promise<void> {
    const offer = await this.api.next();
    this.set(withOffer(this.state, offer));
  }

  private async loadEarlier(): Promise<void> {
    while (this.state.index === 0 && this.earlierCursor !== null) {
      const { items, nextCursor } = await this.api.labelled(this.earlierCursor);
      const { trail, index } = this.state;
      const earlier = items
        .filter(({ item }) => !trail.some((entry) => entry.item.id === item.id))
        .map(({ item, label }): Entry => ({ item, draft: label, saved: label, status: "done" }));
      this.earlierCursor = nextCursor;
      this.set({ trail: [...earlier.toReversed(), ...trail], index: index + earlier.length });
    }
  }

  private inTurn(request: () => Promise<void>): Promise<unknown> {
    this.set({ pending: this.state.pending + 1 });
    this.requests = this.requests
      .then(request)
      .catch((loadError: Error) => this.set({ loadError }))
      .finally(() => this.set({ pending: this.state.pending - 1 }));
    return this.requests;
  }

  private change(id: string, change: Partial<Entry>): void {
    this.set({ trail: this.state.trail.map((entry) => (entry.item.id === id ? { ...entry, ...change } : entry)) });
  }

  private set(change: Partial<SessionState>): void {
    this.state = { ...this.state, ...change };
    for (const listener of this.listeners) listener();
  }
}
