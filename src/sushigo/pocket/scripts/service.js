// @ts-check
/**
 * The service worker, which is the site's host. It answers files and reading pages from a pack, at once, and
 * all else from Python. Every tab shares it, so the database has one writer and Python starts once a visit.
 * A new version is fetched whole, and takes over when the last tab of the old one has closed.
 */

import { installation } from "./installation.js";
import { filesOf } from "./packs.js";
import { install, startPython } from "./python.js";
import { storage } from "./storage.js";
import { thinking } from "./thinking.js";

/** @typedef {{version: string, languages: string[], types: Record<string, string>, packs: Record<string, import("./packs.js").Pack>}} Release */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (globalThis));
const LULL_MS = 40;
const SLOW_IMPORTS = [
  "sushigo.rules",
  "pydantic_core",
  "pydantic.main",
  "starlette.routing",
  "fastapi",
  "sushigo.pocket.host",
];
const BRIDGE = `
from pyodide.ffi import create_proxy, to_js
from sushigo.pocket.host import Host

async def start(base, version, blocks, save, think):
    async def saving(changed, count): return await save(to_js(changed), count)
    async def thinking(job): return answer.to_bytes() if (answer := await think(to_js(job))) is not None else None
    async def request(method, url, language, headers, body):
        return to_js(await host.request(method, url, language, dict(headers.to_py()), body.to_bytes()))
    host = Host(base, version, b"".join(block.to_bytes() for block in blocks), saving, thinking)
    await host.start()
    return to_js([create_proxy(request), create_proxy(host.socket)])
start`;

/** @param {Release} release */
export function serve({ version, languages, types, packs }) {
  const home = worker.registration.scope;
  const base = new URL(home).pathname.slice(0, -1);
  const run = crypto.randomUUID();
  for (const pack of Object.values(packs)) pack.url = new URL(pack.url, home).href;
  const kept = storage(`sushigo ${base}/`);
  const download = installation(packs, soon(report, 100));
  const thinker = thinking(packs);
  /** @type {Map<MessagePort, {page: string, close(): void}>} */
  const sockets = new Map();
  /** @type {Promise<string | undefined>} */
  let chosen = kept.note("language").catch(() => undefined);
  let running = false;
  let awaited = false;
  let lastAsked = 0;
  let cause = "";

  const files = once(() => download.need("pages").then(() => filesOf(packs.pages)));

  const start = once(async () => {
    await download.need("python", "site");
    try {
      await giveWay();
      const [python, blocks] = await Promise.all([startPython(packs.python, [packs.site]), kept.blocks()]);
      for (const module of SLOW_IMPORTS) {
        await giveWay();
        python.runPython(`import ${module}`);
      }
      await giveWay();
      const [request, socket] = await python.runPython(BRIDGE)(base, version, blocks, save, think);
      python.runPython("gc.freeze(); gc.set_threshold(10_000)");
      running = true;
      cause = "";
      keepFrontPage();
      return { python, request, socket };
    } catch (error) {
      cause =
        String(error)
          .match(/^\w*Error\b.*/gm)
          ?.at(-1) ?? String(error);
      console.error(error);
      report();
      throw error;
    }
  });

  function site() {
    awaited = true;
    return start();
  }

  /** Starting Python holds up this thread, so each step of it waits for a lull, unless it is needed now. */
  async function giveWay() {
    do await new Promise((resolve) => setTimeout(resolve, awaited ? 0 : LULL_MS));
    while (!awaited && performance.now() - lastAsked < LULL_MS);
  }

  const readers = once(async () => {
    await download.need("readers");
    install((await site()).python, await filesOf(packs.readers));
  });

  /** The front page leads back to the latest game, and must do so before Python has started. */
  const keepFrontPage = soon(async () => {
    const language = await readersLanguage();
    const [, , html] = await (await site()).request("GET", home, language, [], new Uint8Array());
    await kept.setNote("front", { version, language, html });
  }, 500);

  /** @param {[number, Uint8Array][]} changed @param {number} count */
  function save(changed, count) {
    keepFrontPage();
    return kept.save(changed, count);
  }

  /** @param {Uint8Array} job */
  const think = (job) =>
    download.need("readers", "coach").then(
      () => (job.length ? thinker.run(job) : job),
      () => undefined,
    );

  async function report() {
    const status = await download.status();
    if (status.withdrawn) worker.registration.waiting?.postMessage({ kind: "succeed" });
    const message = { ...status, ...(cause && { state: "broken", playable: false, cause }), version, run };
    for (const page of await worker.clients.matchAll()) page.postMessage(message);
  }

  /** @param {string | null} [asked] */
  async function readersLanguage(asked) {
    if (asked && languages.includes(asked) && asked !== (await chosen))
      chosen = kept.setNote("language", asked).then(() => asked);
    const wishes = [await chosen, ...navigator.languages.map((tag) => tag.slice(0, 2))];
    return wishes.find((code) => code && languages.includes(code)) ?? "en";
  }

  /** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
  const file = (name, bytes) =>
    new Response(bytes, { headers: { "content-type": types[name.split(".").at(-1) ?? ""] ?? "text/plain" } });

  /** @param {Request} request */
  async function answer(request) {
    lastAsked = performance.now();
    const url = new URL(request.url);
    const path = url.pathname.slice(base.length).replace(/\/(index[.\w]*\.html)?$/, "") || "/";
    const stored = await files();
    const asset = stored.get(decodeURIComponent(path));
    if (asset && request.method === "GET") return file(path, asset);
    const language = await readersLanguage(url.searchParams.get("lang"));
    const opening = request.mode === "navigate";
    if (opening && url.pathname !== base + path) return Response.redirect(`${url.origin}${base}${path}${url.search}`);
    if (opening && !running) {
      const front = path === "/" && (await kept.note("front").catch(() => null));
      if (front?.version === version && front.language === language) return file("html", front.html);
    }
    if (opening && !(running && path === "/")) {
      const reading =
        stored.get(`${language} ${path}?${url.searchParams.get("edition")}`) ?? stored.get(`${language} ${path}`);
      const waiting = !reading && (cause || !(await download.status()).playable) && stored.get(`${language} waiting`);
      if (reading || waiting) return file("html", reading || waiting || new Uint8Array());
    }
    if (path.includes("/import")) await readers();
    const body = new Uint8Array(await request.arrayBuffer());
    // Every page asks who is playing, and a reading page must not be held up for that.
    const { request: ask } = await (opening || request.method !== "GET" ? site() : start());
    const [status, headers, content] = await ask(request.method, request.url, language, [...request.headers], body);
    return new Response(status === 204 ? null : "next" in content ? streamed(content) : content, { status, headers });
  }

  /** @param {ExtendableMessageEvent} event */
  async function hear({ data, ports: [port], source }) {
    const page = /** @type {Client} */ (source);
    if (data.kind === "claim") return worker.clients.claim();
    if (data.kind === "succeed") return worker.skipWaiting();
    if (data.kind === "socket") {
      const take = (await site()).socket(data.url, data.language, (/** @type {string} */ text) =>
        port.postMessage(text),
      );
      const close = () => sockets.delete(port) && [take(""), take.destroy(), port.close()];
      sockets.set(port, { page: page.id, close });
      port.onmessage = ({ data: text }) => (text ? take(text) : close());
      return;
    }
    const open = new Set((await worker.clients.matchAll()).map(({ id }) => id));
    for (const socket of sockets.values()) if (!open.has(socket.page)) socket.close();
    thinker.notice(page, data.present, open);
    if (data.chosen && !(await chosen)) await readersLanguage(data.chosen);
    await report();
    if (!cause && data.loaded) start().catch(() => {});
    await download.need().catch(() => worker.registration.update().catch(() => {}));
  }

  worker.addEventListener("install", (event) =>
    event.waitUntil(worker.registration.active ? download.need() : download.need("pages")),
  );
  worker.addEventListener("activate", (event) =>
    event.waitUntil(download.forgetOtherVersions().then(() => worker.clients.claim())),
  );
  worker.addEventListener("fetch", (event) => {
    if (event.request.url.startsWith(home)) event.respondWith(answer(event.request));
  });
  worker.addEventListener("message", (event) => event.waitUntil(hear(event)));
  report();
}

/** @param {any} parts An asynchronous generator of Python's, of bytes. */
const streamed = (parts) =>
  new ReadableStream({
    async pull(controller) {
      const { done, value } = await parts.next();
      if (done) return controller.close();
      controller.enqueue(value.toJs());
      value.destroy();
    },
    cancel: () => parts.return().catch(() => {}),
  });

/** Make a thing when it is first wanted, and again only if that failed. @template T @param {() => Promise<T>} make */
function once(make) {
  /** @type {Promise<T> | null} */
  let made = null;
  return () => {
    made ??= make().catch((error) => {
      made = null;
      throw error;
    });
    return made;
  };
}

/** Many calls in a short while become one. @param {() => unknown} action @param {number} milliseconds */
function soon(action, milliseconds) {
  let timer = 0;
  return () => {
    if (timer) return;
    timer = setTimeout(() => {
      timer = 0;
      action();
    }, milliseconds);
  };
}
