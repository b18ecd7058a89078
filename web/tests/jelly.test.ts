// A jelly character under the keyboard, the mouse and fingers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, ask, assertClean, sharedPage } from "./support/harness.ts";
import { plainStage } from "./support/scenes.ts";

const character = {
  version: 1,
  world: { gravity: [0, -2.4, 0] },
  render: plainStage,
  camera: { position: [0, 0.08, 0.3], target: [0, 0.04, 0] },
  objects: [
    {
      name: "baby",
      type: "jelly",
      shape: { box: [0.07, 0.07, 0.06] },
      cell: 0.024,
      triangles: 500,
      face: "cheerful",
      posture: { stiffness: 1000 },
      control: true,
    },
  ],
};

async function open() {
  const page = await sharedPage(character);
  await advance(page, 3);
  const [box, [x, y]] = [await page.locator("#view").boundingBox(), await ask(page, "locate", "baby")];
  return { page, x: box.x + x, y: box.y + y };
}

/** Input is read once a frame. */
async function play(page, ticks) {
  await page.evaluate(() => new Promise(requestAnimationFrame));
  return (await advance(page, ticks)).objects.baby;
}

test("keys walk and hop a jelly", async () => {
  const { page } = await open();
  await page.locator("#view").focus();
  await page.keyboard.down("d");
  const walked = await play(page, 15);
  await page.keyboard.up("d");
  assert.ok(walked.position[0] > 0.01, `it is at ${walked.position}`);
  await page.keyboard.press("Space");
  const hopped = await play(page, 10);
  assert.ok(hopped.min[1] > 0.01, `its soles are at ${hopped.min[1]}`);
  await assertClean(page);
});

test("the mouse lifts a jelly, and Escape drops it", async () => {
  const { page, x, y } = await open();
  await page.mouse.move(x, y);
  await page.mouse.down();
  await play(page, 4);
  await page.mouse.move(x, y - 55, { steps: 2 });
  const held = await play(page, 20);
  assert.ok(held.max[1] > 0.08, `it reaches ${held.max[1]}`);
  assert.ok((await advance(page, 1)).jelly.grip_lead > 0);
  await page.keyboard.press("Escape");
  await play(page, 4);
  assert.equal((await advance(page, 1)).jelly.grip_lead, 0);
  await page.mouse.up();
  await assertClean(page);
});

test("two fingers stretch a jelly", async () => {
  const { page, x, y } = await open();
  const devtools = await page.context().newCDPSession(page);
  const touch = async (type, ticks, ...offsets) => {
    const touchPoints = offsets.map((offset, id) => ({ x: x + offset, y, id }));
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    return play(page, ticks);
  };
  await touch("touchStart", 4, -14);
  await touch("touchStart", 4, -14, 14);
  const { min, max } = await touch("touchMove", 12, -55, 55);
  await touch("touchEnd", 1);
  assert.ok(max[0] - min[0] > 0.08, `it is ${max[0] - min[0]} wide`);
  await assertClean(page);
});
