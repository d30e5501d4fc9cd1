export async function* writeJsonLines(records: AsyncIterable<object[]>): AsyncIterable<string> {
  for await (const batch of records) yield batch.map((record) => `${JSON.stringify(record)}\n`).join("");
}
