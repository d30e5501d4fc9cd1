// Times every page and every read of the REST API on a large installation: 500 tasks, one of them of ROWS rows, long
// Chinese texts, and 20 people who each ask for something about once a second.
import { setTimeout as sleep } from "node:timers/promises";
import { range } from "es-toolkit";
import { restClient, toJsonl } from "../support/client";
import { ADMIN } from "../support/installation";
import { seededRandom } from "../support/random";
import { pages } from "../support/routes";
import { startServer } from "../support/server";

const ROWS = Number(process.env.ROWS ?? 200_000);
const [PEOPLE, SECONDS] = [20, 60];

const random = seededRandom(1);
const chinese = (length) => String.fromCharCode(...range(length).map(() => 0x4e00 + Math.floor(3000 * random() ** 3)));

function fileOf(rows, length, quality) {
  const texts = range(100).map(() => chinese(length));
  const rowOf = (n) => {
    const completion = `${n}${"答案".repeat(length / 2)}`;
    return {
      prompt: `第${n}题${"问题".repeat(length / 2)}`,
      completion,
      output: random() < quality ? completion : texts[n % 100],
      topic: `主题${n % 7}`,
    };
  };
  return Buffer.concat(range(rows).map((n) => Buffer.from(toJsonl([rowOf(n)]))));
}

/** Returns the id to use under each collection. */
async function fill(admin) {
  const upload = async (file) => ({ datasetId: (await admin.upload(file, { type: "inference_result" })).id });
  const dimensionIds = [
    await admin.dimension({ type: "string_match", operator: "equals" }),
    await admin.dimension({ type: "text_similarity", algorithm: "rouge_1", threshold: 0.5 }),
  ];
  const board = await admin.post("/leaderboards", { name: "排行榜", dimensionIds });
  const runs = await Promise.all([0.6, 0.62, 0.7].map((quality) => upload(fileOf(50, 2000, quality))));
  for (const n of range(497))
    await admin.evaluate({ runs: [runs[n % 3]], dimensionIds, leaderboardId: n < 50 ? board.id : null });
  const pair = await admin.evaluate({ runs, dimensionIds });
  const manual = await admin.dimension({ type: "manual_classification", passLabels: ["好"], failLabels: ["差"] });
  const labelled = await admin.post("/tasks", { runs, dimensionIds: [manual] });
  const schedule = await admin.post("/schedules", {
    name: "每年",
    cron: "0 0 1 1 *",
    timeZone: "UTC",
    task: { runs, dimensionIds },
  });
  const largeRun = await upload(fileOf(ROWS, 110, 0.99));
  const large = await admin.evaluate({ runs: [largeRun], dimensionIds }, 3600);
  const ids = {
    tasks: large.id,
    runs: large.runs[0].id,
    datasets: largeRun.datasetId,
    dimensions: dimensionIds[0],
    leaderboards: board.id,
    schedules: schedule.id,
    annotation: labelled.id,
  };
  const results = `/runs/${ids.runs}/results?dimensionId=${dimensionIds[1]}`;
  const more = [
    `${results}&passed=false`,
    `${results}&sort=lowest`,
    `${results}&error=true`,
    `/tasks/${pair.id}/rows`,
    `/tasks/${pair.id}/verdict`,
  ];
  return { ids, more };
}

async function signIn(url) {
  const cookiesOf = (response) =>
    response.headers
      .getSetCookie()
      .map((line) => line.split(";")[0])
      .join("; ");
  const csrf = await fetch(`${url}/api/auth/csrf`);
  const body = new URLSearchParams({
    ...(await csrf.json()),
    email: ADMIN.email,
    password: ADMIN.password,
    json: "true",
  });
  return cookiesOf(
    await fetch(`${url}/api/auth/callback/credentials`, { method: "POST", body, headers: { cookie: cookiesOf(csrf) } }),
  );
}

/** Every page and GET route that these ids fit, but for files and those that need several runs or a query. */
function pathsOf(document, { ids, more }) {
  const routes = Object.entries(document.paths)
    .filter(
      ([path, { get }]) =>
        get &&
        !/(export|gate|verdict)$/.test(path) &&
        !get.parameters?.some((each) => each.in === "query" && each.required),
    )
    .map(([path]) => path);
  const fill = (path) => {
    const collection = path.includes("/annotation") ? "annotation" : path.split("/")[1];
    return path.replace(/\{id\}|\[id\]/, ids[collection] ?? "{id}").replace("{index}", String(ROWS - 1));
  };
  const rest = [...routes.map(fill), ...more].map((path) => `/api/v1${path}`);
  return [...rest, ...pages.filter(({ permission }) => permission).map(({ path }) => fill(path))].filter(
    (path) => !/[{[]/.test(path),
  );
}

const server = await startServer();
try {
  const admin = restClient(ADMIN.apiKey, server);
  const paths = pathsOf(await admin.get("/openapi.json"), await fill(admin));
  const headers = { cookie: await signIn(server.url), "accept-language": "zh-CN" };

  async function time(path) {
    const startedAt = performance.now();
    const response = await fetch(server.url + path, { headers });
    const body = await response.text();
    if (!response.ok) throw new Error(`${path} gave ${response.status}: ${body.slice(0, 200)}`);
    return Math.round(performance.now() - startedAt);
  }

  const figures = [];
  for (const path of paths) figures.push({ path, first: await time(path), alone: await time(path), together: [] });
  const endAt = Date.now() + SECONDS * 1000;
  await Promise.all(
    range(PEOPLE).map(async (person) => {
      for (let turn = 7 * person; await sleep(2000 * random(), Date.now() < endAt); turn += 1) {
        const { path, together } = figures[turn % figures.length];
        together.push(await time(path));
      }
    }),
  );

  const p95 = (times) => times.toSorted((a, b) => a - b)[Math.ceil(0.95 * times.length) - 1];
  const table = figures.map(({ together, ...rest }) => ({ ...rest, p95: p95(together) }));
  console.table(table.sort((a, b) => b.p95 - a.p95));
  console.log(
    `All ${paths.length} together: ${p95(figures.flatMap(({ together }) => together))} ms at the 95th percentile`,
  );
} finally {
  await server.stop();
}
