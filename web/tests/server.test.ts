// The development server, as `make web` starts it. Every connection here is over loopback.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createServer } from "vite";
import { assertClean, openPage, shrinkCanvas } from "./support/harness.ts";

async function withServer(lan, visit) {
  process.env.LAN = lan;
  const server = await createServer({ configFile: "web/vite.config.ts", logLevel: "silent", server: { port: 0 } });
  try {
    await server.listen();
    await visit(server.httpServer.address(), server);
  } finally {
    delete process.env.LAN;
    await server.close();
  }
}

test("it listens on loopback alone, and keeps the rest of the project to itself", () =>
  withServer("", async ({ address, port }) => {
    assert.equal(address, "127.0.0.1");
    assert.match(await (await fetch(`http://127.0.0.1:${port}/`)).text(), /<canvas/);
    assert.equal((await fetch(`http://127.0.0.1:${port}/@fs${process.cwd()}/Makefile`)).status, 403);
  }));

test("with LAN=1 it listens on every address, and the page runs over HTTPS", () =>
  withServer("1", async ({ address, port }) => {
    assert.ok(["::", "0.0.0.0"].includes(address), address);
    const empty = `#json=${Buffer.from('{"version": 1}').toString("base64url")}`;
    const page = await openPage(`https://127.0.0.1:${port}/?paused=1&quality=low${empty}`, {
      ignoreHTTPSErrors: true,
      before: shrinkCanvas,
    });
    await page.waitForFunction(() => window.hearthglass);
    await page.evaluate(() => hearthglass.ready);
    assert.deepEqual(await page.evaluate(() => [isSecureContext, hearthglass.app.query("scene")]), [
      true,
      { version: 1 },
    ]);
    await assertClean(page);
    await page.close();
  }));
