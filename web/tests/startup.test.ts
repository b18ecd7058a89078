// Pages of their own: starting on other browsers, failing, and trying again.
import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, ask, openPage, shrinkCanvas } from "./support/harness.ts";
import { plainStage, still } from "./support/scenes.ts";

/** The lightest scene that there is, as a link. */
const emptyScene = `#json=${Buffer.from(JSON.stringify({ version: 1, render: plainStage })).toString("base64url")}`;

test("a browser with no WebGPU gets an explanation and a way to retry", async () => {
  const page = await openPage("", { before: (fresh) => fresh.addInitScript(() => delete Navigator.prototype.gpu) });
  assert.match(await page.getByRole("alert").innerText(), /no WebGPU/);
  assert.ok(await page.getByRole("button", { name: "Try again" }).isVisible());
  await assert.rejects(
    page.evaluate(() => hearthglass.ready),
    /navigator\.gpu/,
  );
  await page.close();
});

test("a failed shader and a lost device are explained, and the scene comes back", async (t) => {
  const page = await openPage(`?paused=1${emptyScene}`, {
    before: async (fresh) => {
      await shrinkCanvas(fresh);
      await fresh.addInitScript(() => {
        const { createShaderModule } = GPUDevice.prototype;
        window.spoiling = true;
        GPUDevice.prototype.createShaderModule = function ({ label, code }) {
          return createShaderModule.call(this, { label, code: window.spoiling ? `${code}\nnot wgsl` : code });
        };
      });
    },
  });
  t.after(() => page.close());
  const retry = async () => {
    await page.getByRole("button", { name: "Try again" }).click();
    await page.evaluate(() => hearthglass.ready);
    assert.ok(await page.locator("#curtain").isHidden());
  };
  assert.match(await page.getByRole("alert").innerText(), /\.wgsl:\w+.* failed to compile/);
  await page.evaluate(() => Object.assign(window, { spoiling: false }) && 0);
  await retry();
  assert.ok(await page.locator("#vr").isHidden(), "there is no headset");

  await page.evaluate((scene) => hearthglass.load(scene), still);
  const passes = await page.evaluate(() => hearthglass.profile());
  assert.ok(
    passes.some((pass) => pass.name.startsWith("render") && pass.ms > 0),
    JSON.stringify(passes),
  );

  await page.evaluate(() => hearthglass.app.set("ball.friction", 0.125));
  await page.evaluate(() => hearthglass.app.device.destroy());
  assert.match(await page.getByRole("alert").innerText(), /GPU was lost/);
  await retry();
  assert.equal((await ask(page, "scene")).objects[0].friction, 0.125);
  assert.equal((await advance(page, 1)).frame, 1);
  assert.deepEqual(await page.evaluate(() => hearthglass.gpuErrors()), []);
});

test("?bench= times the named scenes, and names one that is unknown", async (t) => {
  const page = await openPage(`?paused=1&bench=stacks,stakcs${emptyScene}`, { before: shrinkCanvas });
  t.after(() => page.close());
  await page.locator("#bench-progress", { hasText: "Done" }).waitFor();
  const [name, tier, , tick, picture] = await page.locator("dialog td").allInnerTexts();
  assert.deepEqual([name, tier], ["stacks", "low"]);
  assert.ok(Number(tick) > 0 && Number(picture) > 0, `${tick} and ${picture} ms`);
  assert.match(await page.locator("dialog pre").innerText(), /stakcs.*"stacks"/);
  assert.deepEqual(page.problems, []);
});
