// Visits with an emulated headset. They check our logic, and say nothing of compositors, comfort or frame rate.
import assert from "node:assert/strict";
import { test } from "node:test";
import { addHeadset, ask, assertClean, assertNear, findRed, openPage, sharedPage } from "./support/harness.ts";
import { crate, lumps, still } from "./support/scenes.ts";

/** The sandbox holds the world still for its first few frames in a headset. */
const warmUp = 6;

async function enter(page, settings = {}) {
  await page.evaluate((given) => {
    Object.assign(headset, given);
    // Looking down at where the scene will be.
    headset.device.quaternion.set(Math.sin(-0.35), 0, 0, Math.cos(-0.35));
  }, settings);
  await page.getByRole("button", { name: "Enter VR" }).click();
  await page.getByRole("button", { name: "Leave VR" }).waitFor({ timeout: 30_000 });
  await frames(page, warmUp);
}

async function visit(scene, settings) {
  const page = await sharedPage(scene);
  // The mode outlasts a scene, and other tests on this page change it.
  await page.evaluate(() => hearthglass.app.command("gizmo", "move"));
  await enter(page, settings);
  return page;
}

const frames = (page, count) => page.evaluate((n) => headset.frames(n), count);
const room = async (page) => (await ask(page, "view")).xr;
const stats = (page) => page.evaluate(() => hearthglass.stats());
const nothing = [0.9, 1.5, -0.5];

function pinch(page, target, hand) {
  return page.evaluateHandle(([at, from]) => headset.pinch(at, from), [target, hand]);
}

/** Checks where each eye sees the red ball against the projection of its place in the room. */
async function assertStereo(page) {
  await page.evaluate(() => hearthglass.app.set("ball.position", [0, 0.45, 0]));
  const [x, y, z] = await ask(page, "locate", "ball");
  const [up, ahead] = [y - 1.6, -z];
  const [depth, height] = [ahead * Math.cos(0.7) - up * Math.sin(0.7), up * Math.cos(0.7) + ahead * Math.sin(0.7)];
  const focal = 1 / Math.tan(0.45);
  const eyes = (await page.evaluate(() => headset.look())).map(findRed);
  for (const [eye, side] of [-1, 1].entries()) {
    assert.ok(eyes[eye].count > 30, `eye ${eye} sees ${eyes[eye].count} red pixels`);
    assertNear(eyes[eye].x, 0.5 + ((focal * (x - 0.0315 * side)) / depth - 0.1 * side) / 2, 0.015, `eye ${eye}'s x`);
    assertNear(eyes[eye].y, 0.5 - (focal * height) / depth / 2, 0.025, `eye ${eye}'s y`);
  }
  await assertClean(page);
}

test("xr eyes have the disparity of their matrices, and share one step", async () => {
  const page = await visit(still);
  await assertStereo(page);
  await page.evaluate(() => hearthglass.play().then(() => headset.frames(2)));
  const before = (await ask(page, "status")).tick;
  for (let frame = 0; frame < 3; frame++) await page.evaluate(() => headset.look().then(() => {}));
  assertNear((await ask(page, "status")).tick - before, 3, 1, "ticks in three frames");
});

test("xr draws whole eyes despite the false sizes of visionOS", async () => {
  const page = await visit(still, { visionOS: true, viewportsSet: 0 });
  await assertStereo(page);
  assert.deepEqual(await page.evaluate(() => [headset.viewportsSet, headset.layer.fixedFoveation]), [0, 0]);
});

test("xr falls back to a WebGL layer, the right way up, and says so", async () => {
  const page = await visit(still, { webgpu: false });
  assert.match(await page.locator("#toasts").innerText(), /WebGL/);
  await assertStereo(page);
});

/** Sweeps the right hand along x, with the middle of its fingers through `target`. */
function sweep(page, target, from, to, count) {
  return page.evaluate(
    ([[x, y, z], start, end, n]) =>
      headset.frames(n, (share) =>
        headset.device.hands.right.position.set(x + start + (end - start) * share, y - 0.045, z),
      ),
    [target, from, to, count],
  );
}

async function showHand(page, target) {
  await page.evaluate(() => {
    headset.device.primaryInputMode = "hand";
    headset.device.hands.left.connected = false;
    headset.device.hands.right.connected = true;
  });
  await sweep(page, target, -0.2, -0.2, 1);
  await page.evaluate(() => hearthglass.play());
  await frames(page, 2);
}

for (const [solver, lump] of Object.entries(lumps)) {
  test(`xr hand moves the material of ${solver}`, async () => {
    const size = solver === "jelly" ? 0.3 : 1;
    const page = await visit({
      ...lump,
      camera: { position: [0, 0.3 * size, 1.4 * size], target: [0, 0.1 * size, 0] },
    });
    const target = await ask(page, "locate", solver === "fire" ? "wind" : "stuff");
    await showHand(page, target);
    assert.equal((await room(page)).bones, 24);
    const speed = ({ objects, probes }) => (solver === "fire" ? probes.wind : objects.stuff.velocity)[0];
    assertNear(speed(await stats(page)), 0, 0.03, "the speed before");
    await sweep(page, target, -0.2, -0.04, 8);
    const after = speed(await stats(page));
    assert.ok(after > 0.1 * size, `it moves at ${after} m/s`);
    await assertClean(page);
  });
}

test("xr hands are drawn from the skinned mesh, and losing them flings nothing", async () => {
  const page = await visit(crate);
  const target = await ask(page, "locate", "crate");
  const bare = await page.evaluate(() => headset.look());
  await showHand(page, target);
  await page.waitForFunction(() => performance.getEntriesByType("resource").some(({ name }) => name.endsWith(".glb")));
  assert.notDeepEqual(await page.evaluate(() => headset.look()), bare);

  await page.evaluate(() => Object.assign(headset.device.hands.right, { connected: false }) && headset.frames(2));
  assert.equal((await room(page)).bones, 0);
  // It comes back on the far side of the crate, and then jumps back across it.
  await page.evaluate(() => Object.assign(headset.device.hands.right, { connected: true }) && 0);
  await sweep(page, target, 0.2, 0.2, 3);
  assert.equal((await room(page)).bones, 24);
  await sweep(page, target, -0.2, -0.2, 3);
  await page.evaluate(() => Object.assign(headset, { headLost: true }) && headset.frames(2));
  assert.equal((await room(page)).bones, 0);
  assertNear((await stats(page)).objects.crate.position[0], 0, 0.005, "the crate's x");
  await assertClean(page);
});

test("xr pinch keeps the meaning that it started with", async () => {
  const page = await visit(still);
  const ball = await ask(page, "locate", "ball");
  const ballX = async () => (await ask(page, "scene")).objects[0].position[0];

  const turning = await pinch(page, [ball[0] - 0.2, ball[1], ball[2]]);
  await turning.evaluate((held) => held.drag([0.2, 0, 0], 8));
  assert.deepEqual((await room(page)).pinches, ["turn"]);
  assertNear((await room(page)).yaw, 0.8, 0.05, "the yaw after 0.2 m");
  await turning.evaluate((held) => held.drag([0, 0, 0], 1).then(held.vanish));
  assert.equal(await ballX(), 0);

  const { yaw } = await room(page);
  const moving = await pinch(page, ball);
  await moving.evaluate((held) => held.drag([0.1, 0, 0], 8).then(() => headset.frames(8)));
  assert.deepEqual((await room(page)).pinches, ["obstacle"]);
  await moving.evaluate((held) => held.release());
  assertNear((await ask(page, "locate", "ball"))[0], ball[0] + 0.1, 0.01, "the ball's x in the room");
  assert.equal((await room(page)).yaw, yaw);

  const button = (await room(page)).buttons.find(({ name }) => name === "size");
  await (await pinch(page, button.position)).evaluate((held) => held.release());
  assert.equal((await ask(page, "status")).gizmo, "size");
  await assertClean(page);
});

test("xr pinch lifts a body", async () => {
  const page = await visit(crate);
  await page.evaluate(() => hearthglass.play());
  const held = await pinch(page, await ask(page, "locate", "crate"));
  await held.evaluate((grip) => grip.drag([0, 0.1, 0], 10).then(() => headset.frames(15)));
  assert.deepEqual((await room(page)).pinches, ["grab"]);
  const lift = 0.1 * (await room(page)).magnification;
  // It is held by a face, so it tips, and its centre rises less than the hand does.
  const rise = (await stats(page)).objects.crate.position[1] - 0.15;
  assert.ok(rise > 0.4 * lift && rise < 1.1 * lift, `it rose ${rise} m for a lift of ${lift} m`);
  await assertClean(page);
});

test("xr scene coasts, slows and can be caught, and two pinches scale it", async () => {
  const page = await visit(still);
  const turnIn = async (count) => {
    const before = (await room(page)).yaw;
    await frames(page, count);
    return (await room(page)).yaw - before;
  };
  await (await pinch(page, nothing)).evaluate((held) => held.drag([0.15, 0, 0], 10).then(held.release));
  const [first, second] = [await turnIn(10), await turnIn(10)];
  assert.ok(first > 0.1, `it coasted ${first} rad`);
  assertNear(second / first, 0.01 ** (1 / 6), 0.02, "the slowing in a sixth of a second");
  const right = await pinch(page, nothing, [0.1, 1.2, -0.25]);
  assertNear(await turnIn(5), 0, 1e-6, "the turn once caught");

  const { size } = await room(page);
  await pinch(page, [-0.9, 1.5, -0.5], [-0.1, 1.2, -0.25]);
  await right.evaluate((held) => held.drag([0.1, 0, 0], 4));
  assertNear((await room(page)).size, 1.5 * size, 0.005, "the size");
  await assertClean(page);
});

test("xr controller turns the scene, and an interruption stops it dead", async () => {
  const page = await visit(still);
  await page.evaluate(async () => {
    const { right } = headset.device.controllers;
    right.updateButtonValue("trigger", 1);
    await headset.frames(4);
    await headset.frames(6, () => right.position.set(right.position.x + 0.02, right.position.y, right.position.z));
    headset.device.updateVisibilityState("visible-blurred");
    await headset.frames(1);
  });
  const { yaw, pinches } = await room(page);
  assert.ok(yaw > 0.3, `it turned ${yaw} rad`);
  assert.deepEqual(pinches, []);
  await page.evaluate(() => {
    headset.device.controllers.right.updateButtonValue("trigger", 0);
    headset.device.updateVisibilityState("visible");
    return headset.frames(5);
  });
  assert.equal((await room(page)).yaw, yaw);
  await assertClean(page);
});

test("xr exit restores the quality and the canvas, and entering again works", async () => {
  const page = await sharedPage(still);
  await page.evaluate(() => hearthglass.setQuality("medium"));
  for (let round = 0; round < 2; round++) {
    await enter(page);
    assert.equal((await ask(page, "status")).quality, "low");
    await assertStereo(page);
    await page.getByRole("button", { name: "Leave VR" }).click();
    const { quality, immersive } = await ask(page, "status");
    assert.deepEqual([quality, immersive], ["medium", false]);
  }
  await page.evaluate(() => hearthglass.setQuality("low").then(hearthglass.draw));
  await assertClean(page);
});

test("xr diagnostic page draws its cube", async () => {
  const page = await openPage("xr-check.html", { before: addHeadset });
  await page.getByRole("button", { name: "Enter VR" }).click();
  await page.getByText("Layer: webgpu").waitFor();
  await page.evaluate(() => headset.device.quaternion.set(Math.sin(-0.18), 0, 0, Math.cos(-0.18)) && 0);
  const [{ data }] = await page.evaluate(() => headset.look());
  const middle = 4 * (48 * 96 + 54);
  assert.notDeepEqual([...data.slice(middle, middle + 3)], [...data.slice(0, 3)]);
  assert.doesNotMatch(await page.locator("pre").innerText(), /error/i);
  await page.close();
});

// Last, because the page then stops asking for hands.
test("xr refusals and a prompt that hangs are explained, and the next try goes without hands", async () => {
  const page = await sharedPage(still);
  const attempt = async (message) => {
    await page.getByRole("button", { name: "Enter VR" }).click();
    await page.locator(".toast.error", { hasText: message }).waitFor({ timeout: 60_000 });
  };
  await page.evaluate(() => {
    headset.request = () => Promise.reject(new DOMException("refused", "NotAllowedError"));
  });
  await attempt(/Allow this site/);
  await page.evaluate(() => {
    headset.request = () => new Promise((resolve) => Object.assign(window, { grant: resolve }));
  });
  await attempt(/without hand tracking/);
  await page.evaluate(() => grant());
  await page.waitForFunction(() => !headset.inside);
  await enter(page, { request: null });
  assert.ok(!(await page.evaluate(() => headset.requested)).includes("hand-tracking"));
  await assertClean(page);
});
