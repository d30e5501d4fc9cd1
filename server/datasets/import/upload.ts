import { setImmediate as nextTurn } from "node:timers/promises";
import { noop } from "es-toolkit";

/** A file on its way in. `declaredSize` is what the sender says, or 0. */
export type Upload = { bytes: AsyncIterable<Uint8Array>; declaredSize: number };

const PIECE_BYTES = 2 ** 17;

/** Pieces of one size however the bytes arrive: large enough to judge a file by, small enough to let others in. */
async function* inPieces(body: ReadableStream<Uint8Array> | null): AsyncIterable<Uint8Array> {
  let rest: Uint8Array = new Uint8Array();
  for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
    for (rest = Buffer.concat([rest, chunk]); rest.length >= PIECE_BYTES; rest = rest.subarray(PIECE_BYTES)) {
      yield rest.subarray(0, PIECE_BYTES);
      await nextTurn();
    }
  }
  if (rest.length > 0) yield rest;
}

/** Whatever `use` leaves unread is let run out: cancelling it would reset the connection and lose the reply. */
export async function withUpload<Value>(
  { body, headers }: Request,
  use: (upload: Upload) => Promise<Value>,
): Promise<Value> {
  try {
    return await use({ bytes: inPieces(body), declaredSize: Number(headers.get("content-length")) });
  } finally {
    body?.pipeTo(new WritableStream()).catch(noop);
  }
}

/** The upload's bytes, or the refusal as soon as they are known to be more than `max`. */
export async function* atMost({ bytes, declaredSize }: Upload, max: number, refusal: Error): AsyncIterable<Uint8Array> {
  if (declaredSize > max) throw refusal;
  let size = 0;
  for await (const piece of bytes) {
    size += piece.length;
    if (size > max) throw refusal;
    yield piece;
  }
}
