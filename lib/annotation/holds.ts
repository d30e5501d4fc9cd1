/** An open item that the person asking has neither labelled nor skipped. */
export type Candidate = { number: number; labelCount: number };

/** The item that someone has open, and the one that their browser has loaded ahead. */
export type Holds = { current: number | null; upcoming: number | null };

/** Whether an item can take a label beyond those that it has and those of the people who have it open. */
export function hasRoom({ number, labelCount }: Candidate, others: Holds[], labelsPerItem: number): boolean {
  return labelCount + others.filter(({ current }) => current === number).length < labelsPerItem;
}

/**
 * People keep what they hold, and otherwise get the first free items. An item that is only loaded ahead goes to
 * someone else when nothing else is left, so that nobody waits for a person who has not even seen it.
 */
export function chooseHolds(candidates: Candidate[], mine: Holds, others: Holds[], labelsPerItem: number): Holds {
  const available = candidates.filter((candidate) => hasRoom(candidate, others, labelsPerItem));
  const everyHold = [...others, ...others.map(({ upcoming }) => ({ current: upcoming, upcoming: null }))];
  const free = available.filter((candidate) => hasRoom(candidate, everyHold, labelsPerItem));
  const kept = [mine.current, mine.upcoming].flatMap((held) => available.filter(({ number }) => number === held));

  const [current, upcoming] = new Set([...kept, ...free]);
  return { current: (current ?? available.at(0))?.number ?? null, upcoming: upcoming?.number ?? null };
}
