// The C library and its kernels in a real browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import Ajv from "ajv";
import { advance, ask, assertClean, assertNear, decode, findRed, sharedPage } from "./support/harness.ts";
import { lumps, still } from "./support/scenes.ts";

const builtIn = readdirSync("scenes")
  .filter((file) => file.endsWith(".json"))
  .map((file) => file.slice(0, -5));

test("the first load is under 1.5 MB compressed, and all from the page's own folder", async (t) => {
  const page = await sharedPage();
  const folder = new URL(".", page.url()).href;
  for (const address of page.fetched) assert.ok(address.startsWith(folder), address);
  const files = new Set(page.fetched.map((address) => address.slice(folder.length).split("?")[0] || "index.html"));
  const bytes = [...files].reduce((sum, file) => sum + gzipSync(readFileSync(join("web/dist", file))).length, 0);
  t.diagnostic(`${bytes} bytes with gzip`);
  assert.ok(bytes < 1.5e6, `${bytes} bytes`);
});

test("every kernel passes the browser's compiler", async () => {
  const page = await sharedPage();
  assert.deepEqual(await page.evaluate(() => hearthglass.checkKernels()), []);
});

test("the canvas shows the scene", async () => {
  const page = await sharedPage(still);
  await page.evaluate(() => hearthglass.draw());
  const ball = findRed(await decode(page, await page.locator("#view").screenshot()));
  assert.ok(ball.count > 200, `${ball.count} red pixels`);
  assertNear(ball.x, 0.5, 0.03);
  assertNear(ball.y, 0.5, 0.05);
  await assertClean(page);
});

for (const name of builtIn) {
  test(`${name} steps and draws at the default limits`, async () => {
    const page = await sharedPage();
    const stats = await page.evaluate(async (scene) => {
      await hearthglass.load(scene);
      await hearthglass.advance(1);
      await hearthglass.draw();
      return hearthglass.stats();
    }, name);
    assert.equal(stats.frame, 1);
    assert.equal(stats.faults.non_finite, 0);
    const status = await ask(page, "status");
    assert.equal(status.scene, name);
    assert.equal(status.quality, "low");
    assert.ok(status.bytes < 256e6, `${status.bytes} bytes`);
    await assertClean(page);
  });
}

function runNatively(scene, seconds) {
  const folder = mkdtempSync(join(tmpdir(), "hearthglass-"));
  try {
    const [file, stats] = [join(folder, "scene.json"), join(folder, "stats.jsonl")];
    writeFileSync(file, JSON.stringify(scene));
    execFileSync(
      "build/hearthglass",
      ["run", file, "--seconds", String(seconds), "--fps", "60", "--quality", "low", "--stats", stats],
      { stdio: "pipe" },
    );
    return readFileSync(stats, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

for (const [solver, lump] of Object.entries(lumps)) {
  test(`${solver} statistics agree with the native run`, async () => {
    // Thrown at the floor, so that the comparison covers a collision.
    const scene = solver === "fire" ? lump : { ...lump, objects: [{ ...lump.objects[0], velocity: [0.5, -1, 0] }] };
    const native = runNatively(scene, 0.1).at(-1);
    const page = await sharedPage(scene);
    // Rates are averaged since the request before, which natively was one tick ago.
    await advance(page, 5);
    const stats = await advance(page, 1);
    assertNear(stats.time, native.time, 1e-6);
    const [ours, theirs] = [stats.objects.stuff, native.objects.stuff];
    assert.equal(ours.count, theirs.count);
    for (const axis of [0, 1, 2]) {
      assertNear(ours.position[axis], theirs.position[axis], 0.002, "position");
      assertNear(ours.velocity[axis], theirs.velocity[axis], 0.03, "velocity");
    }
    assertNear(ours.volume, theirs.volume, 0.02 * theirs.volume, "volume");
    if (solver === "fire") {
      assert.ok(native.fire.heat_release > 0);
      assertNear(stats.fire.heat_release, native.fire.heat_release, 0.03 * native.fire.heat_release, "heat release");
    }
    await assertClean(page);
  });
}

test("the field probe, a debug view and the tiers answer", async () => {
  const page = await sharedPage(lumps.fire);
  const { fire } = await advance(page, 4);
  const { fields } = await page.evaluate(() => hearthglass.probe());
  const temperature = fields.find((field) => field.name.includes("temperature"));
  assert.ok(fire.max_temperature > 300 && temperature.non_finite === 0, JSON.stringify(temperature));
  assertNear(temperature.max, fire.max_temperature, 0.01 * fire.max_temperature, "the greatest temperature");

  const picture = (view) =>
    page.evaluate(async (name) => {
      await hearthglass.setDebugView(name);
      return (await hearthglass.app.picture()).data;
    }, view);
  assert.notDeepEqual(await picture("temperature"), await picture("none"));
  await assert.rejects(picture("temprature"), /temperature/);
  await assert.rejects(
    page.evaluate(() => hearthglass.setQuality("huge")),
    /ultra/,
  );
  await assertClean(page);
});

test("the schema accepts every built-in scene, and refuses a misspelt key", async () => {
  const page = await sharedPage();
  const validate = new Ajv({ strict: false, code: { optimize: false } }).compile(
    await page.evaluate(() => hearthglass.app.sceneSchema()),
  );
  for (const name of builtIn) {
    // The files have comments and trailing commas, as JavaScript does.
    const scene = new Function(`return (${readFileSync(`scenes/${name}.json`, "utf8")})`)();
    assert.ok(validate(scene), `${name}: ${JSON.stringify(validate.errors)}`);
  }
  assert.ok(!validate({ version: 1, objects: [{ type: "body", densty: 1 }] }));
  assert.ok(!validate({ version: 1, world: { rate: -1 } }));
});
