// One browser and one server for all tests. Most share one page too, since each device compiles its kernels anew.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after } from "node:test";
import { launchChromium } from "./chromium.ts";

const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};
const closers = [];
let browser: ReturnType<typeof launchChromium> | undefined;
let site: Promise<string> | undefined;
let shared: ReturnType<typeof openPage> | undefined;

after(() => Promise.all(closers.map((close) => close())));

/** Serves a folder from a subfolder of a plain server, with no special headers. */
export async function serve(root) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.match(/^\/some\/folder\/(.*)/)?.[1];
    const file = path === undefined ? null : join(root, path || "index.html");
    const body = file && (await readFile(file).catch(() => null));
    response
      .writeHead(body ? 200 : 404, { "content-type": types[extname(file ?? "")] ?? "application/octet-stream" })
      .end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  closers.push(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/some/folder/`;
}

/** `page.problems` gathers exceptions, console errors and failed requests; `page.fetched`, every address. */
export async function openPage(address, { before = async (_page) => {}, ...options } = {}) {
  if (!browser) {
    browser = launchChromium();
    closers.push(async () => (await browser).close());
  }
  site ??= serve("web/dist");
  const page = await (await browser).newPage({ viewport: { width: 400, height: 420 }, hasTouch: true, ...options });
  page.setDefaultTimeout(240_000);
  const [problems, fetched] = [[], []];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => fetched.push(request.url()));
  await before(page);
  await page.goto(new URL(address, await site).href);
  return Object.assign(page, { problems, fetched });
}

/** The canvas alone is made small, so that the controls have room while pictures stay cheap. */
export function shrinkCanvas(page) {
  const css =
    ":root body #view { inset: 130px auto auto 120px; width: 160px; height: 120px !important } * { backdrop-filter: none !important } #description { display: none }";
  return page.addInitScript((text) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    document.adoptedStyleSheets = [sheet];
  }, css);
}

export async function addHeadset(page) {
  const scripts = ["node_modules/iwer/build/iwer.js", "web/tests/support/headset.js"];
  await page.addInitScript((await Promise.all(scripts.map((path) => readFile(path, "utf8")))).join(";\n"));
}

/** At WebGPU's default limits, with an emulated headset, and paused on `scene` if one is given. */
export async function sharedPage(scene) {
  shared ??= openPage("?paused=1&quality=low&limits=default", {
    permissions: ["clipboard-read", "clipboard-write"],
    before: async (page) => {
      await addHeadset(page);
      await shrinkCanvas(page);
    },
  });
  const page = await shared;
  await page.evaluate(async () => {
    // A test that failed must not take the later ones with it.
    await hearthglass.ready.catch(() => {});
    await headset.leave();
    if (!hearthglass.app.running) document.querySelector("#curtain button").click();
    await hearthglass.ready;
    for (const open of document.querySelectorAll("dialog")) open.close();
    for (const toast of document.querySelectorAll(".toast")) toast.remove();
    document.getElementById("panel").hidden = true;
  });
  page.problems.length = 0;
  if (scene) await page.evaluate((source) => hearthglass.load(source), scene);
  return page;
}

export async function assertClean(page) {
  assert.deepEqual(await page.evaluate(() => hearthglass.gpuErrors()), []);
  assert.deepEqual(page.problems, []);
}

export function ask(page, name, argument) {
  return page.evaluate(([question, about]) => hearthglass.app.query(question, about), [name, argument]);
}

export async function advance(page, ticks) {
  await page.evaluate((count) => hearthglass.advance(count), ticks);
  return page.evaluate(() => hearthglass.stats());
}

/** `files` maps names to contents. */
export async function drop(page, files) {
  const contents = Object.entries(files).map(([name, data]) => [name, Buffer.from(data).toString("base64")]);
  await page.evaluate((list) => {
    const dataTransfer = new DataTransfer();
    for (const [name, data] of list)
      dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, contents);
}

/** The pixels of a PNG, as the browser reads it. */
export function decode(page, png) {
  return page.evaluate(async (data) => {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))]));
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
    context.drawImage(bitmap, 0, 0);
    return {
      width: bitmap.width,
      height: bitmap.height,
      data: context.getImageData(0, 0, bitmap.width, bitmap.height).data,
    };
  }, png.toString("base64"));
}

/** How many pixels are plainly red, and where their middle is, from 0 to 1. */
export function findRed({ width, height, data }) {
  let [count, x, y] = [0, 0, 0];
  for (let at = 0; at < width * height; at++) {
    const [red, green, blue] = data.slice(4 * at, 4 * at + 3);
    // The last condition leaves out the orange of buttons.
    if (red < 60 || red < 1.6 * Math.max(green, blue) || green - blue > 0.15 * red) continue;
    count++;
    x += (at % width) + 0.5;
    y += Math.floor(at / width) + 0.5;
  }
  return { count, x: x / count / width, y: y / count / height };
}

export function assertNear(value, expected, tolerance, what = "value") {
  assert.ok(Math.abs(value - expected) <= tolerance, `${what} is ${value}, not ${expected} ± ${tolerance}`);
}
