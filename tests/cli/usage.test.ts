// The commands, and what they say about bad input.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  execute,
  exists,
  hearthglass,
  jsonLines,
  meshes,
  near,
  program,
  read,
  refuses,
  withMeshes,
  write,
} from "../support/program.ts";

const ball = { name: "ball", type: "body", shape: { sphere: 0.1 }, position: [0, 10, 0] };

test("help lists commands and flags, and mistakes get a suggestion", () => {
  assert.match(hearthglass("--help"), /run SCENE/);
  assert.match(hearthglass("run", "--help"), /--checkpoint-every/);
  refuses(2, ["rnu"], /did you mean "run"/);
  refuses(2, ["run", "torch", "--frame", "3"], /did you mean "--frames"/);
  refuses(2, ["run", "torch", "--fps", "fast"], /--fps/);
  refuses(2, ["run", "torch", "--size", "12"], /--size/);
  refuses(2, ["run", "troch"], /did you mean "torch"/);
  refuses(2, ["run", "missing.json"], /missing\.json/);
  refuses(2, ["run", "torch", "--set", "fire.cel=0.1"], /did you mean "cell"/);
  refuses(2, ["run", "torch", "--out", "x.jpg"], /x\.jpg/, /png/);
  refuses(2, ["bench", "nothing"], /fire-dense-256/);
  refuses(2, ["validate", "nothing"], /fire-/);
});

test("a bad scene is refused with its file, line and key", () => {
  write("bad.json", '{"version": 1,\n "objects": [\n {"type": "burner", "power": -5}]}');
  refuses(2, ["check", "bad.json"], /bad\.json:3/, /"power"/, /from 0 to/);
  assert.equal(JSON.parse(execute(program, ["check", "bad.json", "--json"]).stdout).ok, false);
  const vast = {
    fire: {
      cell: 0.001,
      bounds: [
        [-5, 0, -5],
        [5, 10, 5],
      ],
    },
    objects: [{ type: "burner" }],
  };
  refuses(2, ["run", write("vast.json", vast), "--frames", "1"], /cell/);
});

test("check needs no GPU, and passes every built-in scene and benchmark", () => {
  const env = { ...process.env, VK_DRIVER_FILES: "none", VK_ADD_DRIVER_FILES: "none" };
  const scenes = JSON.parse(hearthglass("scenes", "--json"));
  assert.ok(scenes.length >= 40);
  for (const { name, title, exhibit, description } of scenes) assert.ok(title && exhibit && description, name);
  for (const name of [...scenes.map((scene) => scene.name), ...hearthglass("bench", "--list").trim().split("\n")]) {
    const result = execute(program, ["check", name], { env });
    assert.equal(result.status, 0, result.stderr);
  }
  if (process.platform === "linux") assert.equal(execute(program, ["run", "torch"], { env }).status, 1);
});

test("frame k shows time k/fps, whatever the rate of frames", () => {
  write("fall.json", { objects: [ball] });
  const heights = (fps) => jsonLines(hearthglass("run", "fall.json", "--seconds", "0.5", "--fps", fps, "--stats", "-"));
  const [coarse, fine] = [heights("30"), heights("48")];
  assert.equal(coarse.length, 15);
  assert.deepEqual(coarse.at(-1).objects, fine.at(-1).objects);
  for (const [index, frame] of fine.entries()) {
    assert.equal(frame.frame, index + 1);
    near(frame.time, (index + 1) / 48, 1e-8);
    near(frame.objects.ball.position[1], 10 - 4.905 * frame.time ** 2, 0.045);
    assert.deepEqual(frame.faults, { non_finite: 0, overflow: 0 });
  }
});

test("with no display, view renders into out/ and says so", { skip: process.platform !== "linux" }, () => {
  write("still.json", { about: { seconds: 0.05 }, objects: [{ type: "collider" }] });
  const result = execute(program, ["view", "still.json"], {
    env: { ...process.env, DISPLAY: "", WAYLAND_DISPLAY: "" },
  });
  assert.match(result.stderr, /out\/still\.png/);
  assert.ok(exists("out/still.png"));
});

test("bench and validate print records", () => {
  write("timed.json", { bench: { solver: "bodies", warm_up: 0.05, seconds: 0.1 }, objects: [ball] });
  const [record] = JSON.parse(read(write("earlier.json", hearthglass("bench", "timed.json", "--json"))));
  assert.equal(record.elements, 1);
  near(record.ms_per_step * record.simulated_seconds_per_second, 1000 / 60, 0.01);
  assert.ok(Object.keys(record.passes).some((name) => name.startsWith("bodies/")));
  assert.equal(record.coupling, undefined);
  assert.match(hearthglass("bench", "timed.json", "--compare", "earlier.json"), /\(was \d/);
  const rows = JSON.parse(hearthglass("validate", "fire-flame-temperature", "--json"));
  assert.ok(rows.length >= 4 && rows.every((row) => row.passed && row.source));
  assert.ok(JSON.parse(hearthglass("devices", "--json"))[0].name);
});

test("every public mesh gives its listed figures", withMeshes, () => {
  const table = readFileSync(join(meshes, "README.md"), "utf8");
  const rows = [...table.matchAll(/^\| ([\w.]+)[^|]*\|[^|]*\|[^|]*\| (\d+) \| ([^|]+) \| ([^|]+) \|/gm)];
  assert.equal(rows.length, 12);
  for (const [, name, triangles, ...corners] of rows) {
    const found = JSON.parse(hearthglass("check", join(meshes, name), "--json"));
    assert.equal(found.triangles, Number(triangles), name);
    for (const [i, listed] of corners.join(",").split(",").entries())
      near([...found.min, ...found.max][i], Number(listed), 1e-4);
    if (name === "concave_polygon.obj") near(found.area, 0.245497, 1e-5);
    if (name === "sphereWithHole.stl") assert.equal(found.open_edges, 9);
  }
});

test("a missing, truncated or unsupported mesh is named", withMeshes, () => {
  for (const name of [
    "Box.glb",
    "angle_block.STL",
    "sphereWithHole.stl",
    "octagonal_pocket.ply",
    "cube_blender_uv.ply",
  ]) {
    const whole = readFileSync(join(meshes, name));
    refuses(2, ["check", write(`cut-${name}`, whole.subarray(0, whole.length * 0.6))], new RegExp(`cut-${name}`));
  }
  refuses(2, ["check", write("model.max", "?")], /model\.max/, /not supported/);
  refuses(
    2,
    ["run", write("lost.json", { objects: [{ shape: { mesh: "lost.obj" } }] })],
    /lost\.json:\d+/,
    /lost\.obj/,
  );
});

test("bench finds what coupling costs", () => {
  const mpm = {
    cell: 0.1,
    bounds: [
      [-0.4, 0, -0.4],
      [0.4, 0.8, 0.4],
    ],
  };
  const sand = { type: "mpm", position: [0, 0.1, 0], youngs_modulus: 2e4 };
  write("pair.json", { bench: { warm_up: 0.07, seconds: 0.02 }, mpm, objects: [ball, sand] });
  const [{ coupling }] = JSON.parse(hearthglass("bench", "pair.json", "--json"));
  assert.deepEqual(Object.keys(coupling.alone), ["mpm", "bodies"]);
  assert.ok(coupling.share > 0 && coupling.share < 1);
  assert.ok("bodies/coupling.wgsl:publish" in coupling.passes);
  assert.ok(!("bodies/integrate.wgsl:predict" in coupling.passes));
});
