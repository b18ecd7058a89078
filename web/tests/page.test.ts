// The page as a visitor uses it.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { Triangle, Vector3 } from "three";
import { unzipSync } from "three/addons/libs/fflate.module.js";
import { goblet, slider, sliderAtAQuarter } from "../../tests/support/models.ts";
import { advance, ask, assertClean, assertNear, decode, drop, findRed, sharedPage } from "./support/harness.ts";
import { crate, lumps, still } from "./support/scenes.ts";

async function locate(page, name) {
  const [box, [x, y]] = [await page.locator("#view").boundingBox(), await ask(page, "locate", name)];
  return { x: box.x + x, y: box.y + y };
}

async function choose(page, item) {
  await page.getByRole("button", { name: "More" }).click();
  await page.getByRole("button", { name: item }).click();
}

async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFileSync(await download.path());
}

test("the mouse picks up a body", async () => {
  const page = await sharedPage(crate);
  const { x, y } = await locate(page, "crate");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await advance(page, 5);
  await page.mouse.move(x, y - 40, { steps: 2 });
  const { objects } = await advance(page, 15);
  await page.mouse.up();
  assert.ok(objects.crate.position[1] > 0.25, `it is at ${objects.crate.position}`);
  await assertClean(page);
});

test("a finger drags an obstacle, and two fingers zoom", async () => {
  const page = await sharedPage(still);
  const devtools = await page.context().newCDPSession(page);
  const touch = async (type, ...touchPoints) => {
    await devtools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: touchPoints.map((point, id) => ({ ...point, id })),
    });
    await page.evaluate(() => new Promise(requestAnimationFrame));
    return advance(page, 4);
  };
  const { x, y } = await locate(page, "ball");
  await touch("touchStart", { x, y });
  await touch("touchMove", { x: x + 20, y });
  await touch("touchMove", { x: x + 40, y });
  const { objects } = await touch("touchEnd");
  assert.ok(objects.ball.position[0] > 0.1, `it is at ${objects.ball.position}`);

  const distance = async () => {
    const { position, target } = await ask(page, "view");
    return Math.hypot(...position.map((part, axis) => part - target[axis]));
  };
  const before = await distance();
  await touch("touchStart", { x: x - 50, y: y - 45 }, { x: x - 20, y: y - 45 });
  await touch("touchMove", { x: x - 75, y: y - 45 }, { x: x + 5, y: y - 45 });
  await touch("touchEnd");
  assert.ok((await distance()) < 0.9 * before);
  await assertClean(page);
});

test("buttons and keys step, add, resize and delete", async () => {
  const page = await sharedPage(still);
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  await press("Step once");
  await page.waitForFunction(() => hearthglass.app.query("status").tick === 1);
  await press("Add");
  await press("Fixed box");
  const count = async () => (await ask(page, "scene")).objects.length;
  assert.equal(await count(), 2);
  await page.locator("#view").press("r");
  assert.equal((await ask(page, "status")).gizmo, "size");
  await press("Delete");
  assert.equal(await count(), 1);
  await page.locator("#view").press("h");
  assert.match(await page.getByRole("dialog").innerText(), /orbit/i);
  await assertClean(page);
});

test("the panel edits a parameter, and refuses one out of range", async () => {
  const page = await sharedPage(crate);
  await page.getByRole("button", { name: "Settings (Tab)" }).click();
  await page.evaluate(() => {
    for (const fold of document.querySelectorAll("details")) fold.open = true;
  });
  const gravity = page.locator('[data-path="world.gravity"] input').nth(1);
  await gravity.fill("20");
  await gravity.press("Enter");
  assert.ok((await advance(page, 6)).objects.crate.velocity[1] > 1);
  await gravity.fill("1e30");
  await gravity.press("Enter");
  assert.match(await page.locator(".toast.error").innerText(), /gravity/);
  assert.equal(await gravity.inputValue(), "20");
  await assertClean(page);
});

test("the touch stick walks a character", async () => {
  const page = await sharedPage({
    ...lumps.jelly,
    camera: { position: [0, 0.1, 0.4] },
    objects: [{ ...lumps.jelly.objects[0], control: true, posture: { stiffness: 1900 } }],
  });
  await page.locator("#stick").waitFor({ timeout: 30_000 });
  const { x, y, width, height } = await page.locator("#stick").boundingBox();
  await page.mouse.move(x + width - 4, y + height / 2);
  await page.mouse.down();
  const { objects } = await advance(page, 15);
  await page.mouse.up();
  assert.ok(objects.stuff.velocity[0] > 0.01, `it moves at ${objects.stuff.velocity}`);
  await assertClean(page);
});

test("on a phone, the menu starts a flight that the stick steers", async () => {
  const page = await sharedPage(still);
  await choose(page, "Fly around");
  await page.locator("#stick").waitFor({ timeout: 30_000 });
  assert.ok(await page.getByRole("button", { name: "Hop" }).isHidden());
  const { x, y, width } = await page.locator("#stick").boundingBox();
  await page.mouse.move(x + width / 2, y + 4);
  await page.mouse.down();
  await page.waitForFunction(() => hearthglass.app.query("view").position[2] < 1.45);
  await page.mouse.up();
  await choose(page, "Stop flying");
  await assertClean(page);
});

test("the inspector probes fields, lists errors and runs without timestamps", async () => {
  const page = await sharedPage(lumps.fire);
  await advance(page, 1);
  await page.getByRole("button", { name: "Settings (Tab)" }).click();
  const answers = {
    Inspect: /Debug view/,
    Probe: /Temperature\d/,
    "Time each pass": /no GPU timestamps/,
    "List them": /There are none/,
  };
  for (const [name, answer] of Object.entries(answers)) {
    await page.getByRole("button", { name }).click();
    await page.locator("#panel", { hasText: answer }).waitFor({ timeout: 60_000 });
  }
  await page.getByRole("button", { name: "Settings", exact: true }).click();
  await assertClean(page);
});

test("the gallery opens a scene", async () => {
  const page = await sharedPage(still);
  await page.locator("#open-gallery").click();
  const entries = await ask(page, "gallery");
  assert.equal(await page.locator(".card").count(), entries.length);
  await page.locator(".card").first().click();
  assert.equal((await ask(page, "status")).scene, entries[0].name);
  assert.equal(new URL(page.url()).searchParams.get("scene"), entries[0].name);
  await assertClean(page);
});

test("a saved file and a link each bring an edited scene back", async () => {
  const page = await sharedPage(still);
  await page.evaluate(() => hearthglass.app.set("ball.position", [0.25, 0.5, 0]));
  const edited = await ask(page, "scene");
  const file = await downloaded(page, () => choose(page, "Save the scene"));
  await choose(page, "Copy a link");
  await page.getByText("The link is copied").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());

  for (const open of [
    () => drop(page, { "mine.json": file }),
    () => page.evaluate((hash) => location.assign(hash), new URL(link).hash),
  ]) {
    await page.evaluate(() => hearthglass.load({ version: 1 }));
    await open();
    await page.waitForFunction(() => hearthglass.app.query("scene").objects);
    assert.deepEqual(await ask(page, "scene"), edited);
  }
  await assertClean(page);
});

const halfOfAPly = `ply
format ascii 1.0
element vertex 3
property float x
property float y
property float z
element face 2
property list uchar int vertex_indices
end_header
0 0 0
1 0 0
0 1 0
3 0 1 2
`;

test("a broken file or link leaves the running scene untouched", async () => {
  const page = await sharedPage(still);
  await advance(page, 2);
  const { generation } = await ask(page, "status");
  const attempts = [
    [() => drop(page, { "bad.json": '{"version": 1,\n"wrold": {}}' }), /bad\.json:2:.*"world"/],
    [() => drop(page, { "notes.pdf": "%PDF" }), /notes\.pdf is not a scene/],
    [() => drop(page, { "cut.glb": "glTF" }), /cut\.glb cannot be read/],
    [() => drop(page, { "cut.ply": halfOfAPly }), /cut\.ply.*cut short/],
    [
      () => drop(page, { "lone.json": '{"version": 1, "objects": [{"shape": {"mesh": "a.obj"}}]}' }),
      /a\.obj.*together/,
    ],
    [() => page.evaluate(() => location.assign("#json=%%%")), /link/],
  ];
  for (const [attempt, message] of attempts) {
    await attempt();
    await page.locator(".toast.error", { hasText: message }).waitFor({ timeout: 30_000 });
    const status = await ask(page, "status");
    assert.deepEqual([status.generation, status.tick], [generation, 2]);
  }
  await assertClean(page);
});

test("names from a scene appear as text", async () => {
  const name = "<b id=bold>name</b>";
  const page = await sharedPage({
    ...still,
    about: { title: name, exhibit: name, description: name },
    objects: [{ name }],
  });
  await page.getByRole("button", { name: "Settings (Tab)" }).click();
  await page.getByRole("button", { name: "Objects" }).click();
  await page.locator("#title", { hasText: name }).waitFor();
  assert.ok((await page.locator("#panel select").first().innerText()).includes(name));
  assert.equal(await page.locator("#bold").count(), 0);
  await page.getByRole("button", { name: "Settings", exact: true }).click();
});

const tetrahedron = "v 0 0 0\nv 100 0 0\nv 0 100 0\nv 0 0 200\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

async function sizeOf(page, name) {
  const { min, max } = (await advance(page, 0)).objects[name];
  return max.map((part, axis) => part - min[axis]);
}

test("a dropped mesh joins the scene, alone or with a scene that names it", async () => {
  const page = await sharedPage(still);
  await drop(page, { "wedge.obj": tetrahedron });
  await page.getByRole("dialog").getByLabel("Units").selectOption("millimetres");
  await page.getByRole("dialog").getByRole("button", { name: "Add" }).click();
  for (const [axis, size] of (await sizeOf(page, "wedge")).entries()) assertNear(size, [0.1, 0.1, 0.2][axis], 1e-3);

  const scene = { version: 1, objects: [{ name: "spike", shape: { mesh: "models\\Wedge.obj", unit: "cm", up: "z" } }] };
  await drop(page, { "spike.json": JSON.stringify(scene), "wedge.obj": tetrahedron });
  await page.waitForFunction(() => hearthglass.app.query("status").scene.startsWith("spike"));
  for (const [axis, size] of (await sizeOf(page, "spike")).entries()) assertNear(size, [1, 2, 1][axis], 1e-3);
  await assertClean(page);
});

const meshes = "../shared/meshes";

/** Triangles, and the greatest size, from the list that comes with the files. */
const listed = {
  "angle_block.STL": [704, 1.35198],
  "cube_binary_header_with_RN_newline.ply": [12, 1],
  "BoxInterleaved.glb": [12, 1],
  "Fox.gltf Fox.bin": [576, 154.72],
  "negative_indices.obj": [12, 2],
  "concave_polygon.obj": [64, 1.485, 0.245497],
};

function areaOf({ points, triangles }) {
  const corners = triangles.map((triple) => new Triangle(...triple.map((point) => new Vector3(...points[point]))));
  return corners.reduce((sum, triangle) => sum + triangle.getArea(), 0);
}

test("public mesh files give their listed figures", {
  skip: !existsSync(meshes) && `${meshes} is absent`,
}, async () => {
  for (const [names, [triangles, size, area]] of Object.entries(listed)) {
    const page = await sharedPage({ ...still, objects: [] });
    await drop(page, Object.fromEntries(names.split(" ").map((name) => [name, readFileSync(`${meshes}/${name}`)])));
    await page.getByRole("dialog").getByLabel("Units").selectOption("metres", { timeout: 30_000 });
    // Only a model that keeps still is written into the scene.
    if (names.startsWith("Fox")) await page.getByRole("dialog").getByLabel("Animation").selectOption("none");
    await page.getByRole("dialog").getByRole("button", { name: "Add" }).click();
    const { mesh } = (await ask(page, "scene")).objects[0].shape;
    assert.equal(mesh.triangles.length, triangles, names);
    assertNear(2 * Math.max(...mesh.points.flat()), size, 1e-4 * size, names);
    if (area) assertNear(areaOf(mesh), area, 1e-4, names);
  }
});

const redSky = Buffer.concat([
  Buffer.from("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n"),
  Buffer.from(Array(8).fill([128, 2, 2, 129]).flat()),
]);

async function redness(page) {
  const picture = () => hearthglass.app.picture().then(({ width, height, data }) => ({ width, height, data }));
  return findRed(await page.evaluate(picture)).count;
}

test("a dropped sky lights the scene", async () => {
  const page = await sharedPage({ ...still, objects: [{ ...still.objects[0], look: { color: 0.8 } }] });
  const before = await redness(page);
  await drop(page, { "red.hdr": redSky });
  await page.getByText("lit by red.hdr").waitFor({ timeout: 30_000 });
  const after = await redness(page);
  await page.evaluate(() => hearthglass.app.setEnvironment(null));
  assert.ok(after > before + 1000, `${before} red pixels became ${after}`);
  await assertClean(page);
});

test("a dropped model plays its clip, and is saved as it was given", async () => {
  const page = await sharedPage({ ...still, objects: [] });
  await drop(page, { "goblet.gltf": goblet });
  await page.getByRole("dialog").getByLabel("Units").selectOption("metres", { timeout: 30_000 });
  await page.getByLabel("Animation").selectOption("Lift");
  await page.getByRole("dialog").getByRole("button", { name: "Add" }).click();
  const { objects } = await advance(page, 30);
  assert.deepEqual(Object.keys(objects), ["goblet", "goblet/stem"]);
  assertNear(objects.goblet.max[1] - objects.goblet.min[1], 0.9, 1e-4);
  assert.deepEqual(
    (await ask(page, "scene")).objects.map(({ animation }) => animation),
    [{ clip: "1" }],
  );
  await page.evaluate(() => hearthglass.draw());
  await page.evaluate(() => hearthglass.app.command("delete"));
  assert.deepEqual((await advance(page, 0)).objects, {});

  for (const [clip, quarter] of Object.entries(sliderAtAQuarter)) {
    const scene = { ...still, objects: [{ name: "cube", shape: { mesh: "slider.gltf" }, animation: { clip } }] };
    await drop(page, { [`${clip}.json`]: JSON.stringify(scene), "slider.gltf": slider });
    await page.waitForFunction((name) => hearthglass.app.query("status").scene.startsWith(name), clip);
    await page.evaluate(() => hearthglass.pause().then(() => hearthglass.app.reset()));
    assertNear((await advance(page, 15)).objects.cube.position[0], quarter, 1e-4, clip);
  }
  await assertClean(page);
});

test("the sky that a scene names is fetched, from this site alone", async () => {
  const grey = { ...still, objects: [{ ...still.objects[0], look: { color: 0.8 } }] };
  const page = await sharedPage(grey);
  const before = await redness(page);
  const litBy = (environment) =>
    page.evaluate((scene) => hearthglass.load(scene), { ...grey, render: { ...grey.render, environment } });
  await page.route("**/some/folder/skies/dusk.hdr", (route) => route.fulfill({ body: redSky }));
  await litBy("skies/dusk.hdr");
  assert.ok((await redness(page)) > before + 1000);
  await assertClean(page);
  // The same server, under another origin.
  const elsewhere = new URL("far.hdr", page.url().replace("127.0.0.1", "localhost")).href;
  for (const [path, message] of [
    ["lost.hdr", /lost\.hdr.*not on this site/],
    [elsewhere, /another site/],
  ]) {
    await litBy(path);
    await page.locator(".toast.error", { hasText: message }).waitFor({ timeout: 30_000 });
    assert.equal(await redness(page), before);
  }
  assert.ok(!page.fetched.includes(elsewhere));
});

test("a flipbook of fire has motion vectors and six-way light", async () => {
  const page = await sharedPage(lumps.fire);
  await advance(page, 20);
  await choose(page, "Make a flipbook");
  await page.getByLabel("Frames").selectOption("2 × 2");
  await page.getByLabel("Pixels a frame").selectOption("64");
  await page.getByLabel("Motion and six-way light").check();
  const files = unzipSync(await downloaded(page, () => page.getByRole("button", { name: "Make it" }).click()));
  const file = (ending) => Buffer.from(files[`scene_2x2_30fps${ending}`]);
  const channel = async (ending, index) => (await decode(page, file(ending))).data.filter((_, at) => at % 4 === index);
  const [right, up] = [await channel("_motion.png", 0), await channel("_motion.png", 1)];
  assert.deepEqual([right[0], up[0], Math.max(...up)], [128, 128, 255]);
  assert.equal(Math.max(...(await channel("_negative.png", 3))), 255);
  for (const ending of [".png", "_positive.png"]) assert.ok(Math.max(...(await channel(ending, 3))) > 0, ending);
  assert.ok(JSON.parse(file(".json")).motion_scale > 0);
  await assertClean(page);
});

test("the page exports a picture, a flipbook and a video", async () => {
  const page = await sharedPage(still);
  const picture = await decode(page, await downloaded(page, () => choose(page, "Save a picture")));
  assert.deepEqual([picture.width, picture.height], [160, 120]);
  assert.ok(findRed(picture).count > 200);

  await choose(page, "Make a flipbook");
  await page.getByLabel("Frames").selectOption("2 × 2");
  await page.getByLabel("Pixels a frame").selectOption("64");
  const sheet = await decode(page, await downloaded(page, () => page.getByRole("button", { name: "Make it" }).click()));
  const alpha = (x, y) => sheet.data[4 * (y * sheet.width + x) + 3];
  assert.deepEqual([sheet.width, alpha(32, 32), alpha(96, 96), alpha(64, 32), alpha(4, 4)], [128, 255, 255, 0, 0]);

  await choose(page, "Record a video");
  for (let frame = 0; frame < 8; frame++)
    await page.evaluate(() => hearthglass.draw().then(() => new Promise(requestAnimationFrame)));
  const video = await downloaded(page, () => page.getByRole("button", { name: "Stop recording" }).click());
  const size = await page.evaluate(async (data) => {
    const player = document.createElement("video");
    player.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))]));
    await new Promise((resolve, reject) => Object.assign(player, { onloadeddata: resolve, onerror: reject }));
    return [player.videoWidth, player.videoHeight];
  }, video.toString("base64"));
  assert.deepEqual(size, [160, 120]);
  await assertClean(page);
});

test("a gesture unlocks the sound of a fire", async () => {
  const page = await sharedPage(lumps.fire);
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    window.loudest = 0;
    AudioBufferSourceNode.prototype.start = function (when) {
      window.loudest = Math.max(window.loudest, ...this.buffer.getChannelData(0));
      start.call(this, when);
    };
  });
  await page.getByRole("button", { name: "Play" }).click();
  await page.waitForFunction(() => window.loudest > 1e-4);
  await page.evaluate(() => hearthglass.pause());
  await assertClean(page);
});
