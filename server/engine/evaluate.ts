// The work on one output: get it, then grade it.
import { pickBy } from "es-toolkit";
import type { CallOutcome, ModelCalls } from "@/lib/calls";
import { createGrader, judgePair, type Sample } from "@/lib/grading";
import { isManual } from "@/lib/grading/config";
import { costOf, type ModelSnapshot } from "@/lib/schemas/model";
import type { Grade, Result, ResultDetail } from "@/lib/schemas/outcome";
import type { LoadedDimension } from "@/server/tasks/load";
import { STOPPED, type Client } from "./gate/line";
import type { Ticket } from "./gate/queue";
import type { Ledger } from "./ledger";
import { requestFor } from "@/lib/request";
import type { Session } from "./session";

const NO_CALL: Result = {
  status: "ok",
  output: null,
  error: null,
  inputTokens: null,
  outputTokens: null,
  latencyMs: null,
  cost: null,
  detail: null,
};

/** Waits for all, so that nothing paid for is left behind, and then passes on the first failure. */
export async function allOf(work: (Promise<unknown> | undefined)[]): Promise<void> {
  const failures = (await Promise.allSettled(work)).filter((each) => each.status === "rejected");
  if (failures.length > 0) throw (failures.find(({ reason }) => reason !== STOPPED) ?? failures[0]).reason;
}

export class Evaluator {
  /** Calls under way. */
  inFlight = 0;
  /** No new output or verdict is asked for; those that have begun go on. */
  isClosed = false;
  private readonly graders;

  constructor(
    private readonly session: Session,
    private readonly ticket: Ticket,
  ) {
    const automatic = session.task.dimensions.filter(({ config }) => !isManual(config));
    this.graders = automatic.map((dimension) => ({ dimension, grader: createGrader(dimension.config) }));
  }

  close(): void {
    this.isClosed = true;
    this.session.turnAway(({ ticket, isRepeat }) => ticket === this.ticket && !isRepeat);
  }

  /** Gives one output of a row what it lacks. It returns no promise when that took no waiting. */
  complete(ledger: Ledger, slot: number, repeat: number): Promise<void> | undefined {
    const { model } = ledger.run;
    if (!ledger.outcomes[slot][repeat]) {
      if (model) return this.answer(ledger, model, slot, repeat).then(() => this.complete(ledger, slot, repeat));
      ledger.addResult(slot, repeat, NO_CALL);
    }
    const { result, grades } = ledger.outcomes[slot][repeat]!;
    if (result.status !== "ok") return;
    const sample = sampleOf(ledger, slot, repeat);
    const waits: Promise<void>[] = [];
    for (const { dimension, grader } of this.graders) {
      if (grades[dimension.id]) continue;
      const record = (grade: Grade): void => ledger.addGrade(slot, repeat, dimension.id, grade);
      const grade = grader(sample, this.judge(dimension.model, [ledger]));
      if ("status" in grade) record(grade);
      else waits.push(grade.then(record));
    }
    return waits.length > 1 ? allOf(waits) : waits[0];
  }

  /** Judged PK: every two runs that answered a row meet on it, and each one's score is the share that it won. */
  async compare(ledgers: Ledger[], slot: number, { id, config }: LoadedDimension): Promise<void> {
    const rivals = ledgers.filter(({ outcomes }) => outcomes[slot][0]?.result.status === "ok");
    if (!isManual(config) || rivals.every(({ outcomes }) => outcomes[slot][0]!.grades[id])) return;
    const bouts: { sides: Ledger[]; verdict: Awaited<ReturnType<typeof judgePair>> }[] = [];
    const pairs = rivals.flatMap((left, at) => rivals.slice(at + 1).map((right) => [left, right]));
    await allOf(
      pairs.map(async (sides) => {
        const [left, right] = sides.map((side) => sampleOf(side, slot, 0));
        bouts.push({
          sides,
          verdict: await judgePair(config.guideline, left, right, this.judge(this.session.task.pkJudge, sides)),
        });
      }),
    );
    for (const ledger of rivals.filter(({ outcomes }) => !outcomes[slot][0]!.grades[id])) {
      const own = bouts.filter(({ sides }) => sides.includes(ledger));
      const shares = own.flatMap(({ sides, verdict }) =>
        verdict.status !== "scored" ? [] : sides[0] === ledger ? verdict.share : 1 - verdict.share,
      );
      ledger.addGrade(slot, 0, id, {
        status: shares.length > 0 ? "scored" : (own[0]?.verdict.status ?? "skipped"),
        value: shares.length > 0 ? shares.reduce((a, b) => a + b) / shares.length : null,
        label: null,
        passed: null,
        reason: (own.find(({ verdict }) => verdict.status === "scored") ?? own[0])?.verdict.reason ?? null,
        detail: null,
      });
    }
  }

  private async answer(ledger: Ledger, model: ModelSnapshot, slot: number, repeat: number): Promise<void> {
    let latencyMs = 0;
    const outcome = await this.call(
      model,
      false,
      { payers: [ledger], purpose: "inference" },
      async (client, signal) => {
        const startedAt = performance.now();
        const outcome = await client.chat(requestFor(ledger.run, ledger.rows[slot]), signal);
        latencyMs = Math.round(performance.now() - startedAt);
        return outcome;
      },
    );
    if (!outcome.ok) {
      const { kind, message } = outcome.failure;
      ledger.addResult(slot, repeat, { ...NO_CALL, status: kind === "blocked" ? "blocked" : "error", error: message });
      return;
    }
    const { reply, usage } = outcome;
    const { text: output, reasoning, context, cutOff, warnings } = reply;
    const detail = pickBy(
      { reasoning, context, cutOff, tokensEstimated: usage.estimated, warnings: warnings.length > 0 && warnings },
      Boolean,
    );
    ledger.addResult(slot, repeat, {
      ...NO_CALL,
      output,
      inputTokens: usage.inputTokens,
      outputTokens: usage.outputTokens,
      latencyMs,
      cost: costOf(model, usage),
      detail: Object.keys(detail).length > 0 ? (detail as ResultDetail) : null,
    });
  }

  /** The calls of one verdict, which may be asked for twice. */
  private judge(model: ModelSnapshot | null, payers: Ledger[]): ModelCalls {
    const bill = { payers, purpose: "judge" } as const;
    let calls = 0;
    return {
      chat: (request) => this.call(model!, calls++ > 0, bill, (client, signal) => client.chat(request, signal)),
      embed: (texts) => this.call(model!, calls++ > 0, bill, (client, signal) => client.embed(texts, signal)),
    };
  }

  private async call<Reply>(
    model: ModelSnapshot,
    isRepeat: boolean,
    { payers, purpose }: { payers: Ledger[]; purpose: "inference" | "judge" },
    send: (client: Client, signal: AbortSignal) => Promise<CallOutcome<Reply>>,
  ): Promise<CallOutcome<Reply>> {
    if (this.isClosed && !isRepeat) throw STOPPED;
    const billed = async (client: Client, signal: AbortSignal): Promise<CallOutcome<Reply>> => {
      this.inFlight += 1;
      const outcome = await send(client, signal).finally(() => (this.inFlight -= 1));
      const cost = (outcome.usage && costOf(model, outcome.usage)) ?? 0;
      for (const payer of payers) payer.spend(purpose, cost / payers.length);
      if (purpose === "judge" && outcome.ok) payers[0].countVerdict(model.id, outcome.usage.outputTokens);
      return outcome;
    };
    const outcome = await this.session.lineTo(model).call(this.ticket, billed, isRepeat);
    // It is the task that fails, not the row, which stays to be done.
    if (!outcome.ok && outcome.failure.kind === "fatal") throw STOPPED;
    return outcome;
  }
}

function sampleOf({ rows, outcomes }: Ledger, slot: number, repeat: number): Sample {
  const { messages, completion, output, context, metadata } = rows[slot];
  const { result } = outcomes[slot][repeat]!;
  return {
    messages,
    completion,
    metadata,
    output: result.output ?? output ?? "",
    context: result.detail?.context ?? context,
  };
}
