import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/**
 * An HTTP server on loopback for one test, which keeps what it is sent. `answer(request, response)` writes the
 * response itself, or returns what to send as JSON.
 */
export async function startReceiver(answer = () => ({})) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const body = await text(incoming);
    const request = { path: incoming.url, headers: incoming.headers, body, json: body && JSON.parse(body) };
    requests.push(request);
    const reply = await answer(request, response);
    if (!response.headersSent)
      response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { requests, url: `http://127.0.0.1:${server.address().port}` };
}
