// Clips from a model's file, moving colliders and emitters.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { goblet, slider, sliderAtAQuarter } from "../support/models.ts";
import {
  folder,
  hearthglass,
  jsonLines,
  meshes,
  near,
  pixelsOf,
  refuses,
  root,
  withMeshes,
  write,
} from "../support/program.ts";

const run = (scene, ...flags) => jsonLines(hearthglass("run", write("scene.json", scene), "--stats", "-", ...flags));
const cup = (animation, more = {}) => ({
  name: "goblet",
  shape: { mesh: write("goblet.gltf", goblet) },
  animation: { clip: "Lift", seconds: 1, ...animation },
  ...more,
});

test("keys are joined by lines, steps or splines, as the file says", () => {
  for (const [clip, quarter] of Object.entries(sliderAtAQuarter)) {
    const cube = { name: "cube", shape: { mesh: write("slider.gltf", slider) }, animation: { clip, seconds: 1 } };
    const frames = run({ objects: [cube] }, "--fps", "4", "--frames", "3");
    near(frames[0].objects.cube.position[0], quarter, 1e-5);
    near(frames[2].objects.cube.position[0], 1, 1e-5);
  }
});

test("a model's name has the figures of the whole, and each piece its own", () => {
  const [{ objects }] = run({ objects: [cup()] }, "--fps", "2", "--frames", "1");
  assert.deepEqual(Object.keys(objects), ["goblet", "goblet/stem"]);
  near(objects.goblet.min[1], 0, 1e-5);
  near(objects.goblet.max[1], 0.9, 1e-5);
  near(objects.goblet.volume, 0.0825, 1e-5);
  assert.equal(objects.goblet.count, 1);
  near(objects["goblet/stem"].velocity[1], 0, 1e-5);
  // The cup, which is four fifths of it, rises at 0.2 m/s.
  near(objects.goblet.velocity[1], 0.16, 0.01);
});

test("a skinned cup keeps its hollow, and lifts the sand in it", () => {
  const mpm = {
    cell: 0.04,
    bounds: [
      [-0.4, 0.4, -0.4],
      [0.4, 1.2, 0.4],
    ],
  };
  const sand = { name: "sand", type: "mpm", material: "sand", shape: { box: [0.2, 0.1, 0.2] }, position: [0, 0.66, 0] };
  const { objects } = run({ mpm, objects: [cup(), sand] }, "--frames", "9").at(-1);
  near(objects.sand.min[1], 0.66, 0.025);
  near(objects.sand.velocity[1], 0.2, 0.05);
  assert.ok(objects.sand.max[0] < 0.14 && objects.sand.max[1] < 0.8);
});

test("a skinned burner gives its stated power in all", () => {
  const fire = {
    cell: 0.08,
    bounds: [
      [-0.64, 0, -0.64],
      [0.64, 1.92, 0.64],
    ],
  };
  const released = (burner) => {
    const frames = run({ fire, objects: [burner] }, "--frames", "24").slice(12);
    return frames.reduce((sum, frame) => sum + frame.fire.heat_release / frames.length, 0);
  };
  near(released(cup({}, { type: "burner", power: 20000 })), 20000, 3000);
});

test("the skin is drawn, stretched between its bones", () => {
  const look = { color: [0, 0, 0], emission: [4, 0, 0] };
  const camera = { position: [0, 0.5, 20], target: [0, 0.5, 0], fov: 4 };
  const flags = ["--fps", "1", "--frames", "1", "--size", "48x48", "--out", "skin.png"];
  run({ camera, render: { bloom: 0 }, objects: [cup({ clip: "Tip" }, { look })] }, ...flags);
  const pixels = pixelsOf("skin.png");
  const isRed = (x, y) => {
    const at = 4 * (48 * Math.floor(24 - ((y - 0.5) * 48) / 1.397) + Math.floor(24 + (x * 48) / 1.397));
    return pixels[at] > pixels[at + 2] + 60;
  };
  // The rigid piece of the cup has a stub of stem, which points along x once it has tipped; the skin bends instead.
  assert.deepEqual([isRed(-0.2, 0.7), isRed(0, 0.1), isRed(0.2, 0.5), isRed(0.2, 0.75)], [true, true, false, false]);
});

test("a checkpoint of release 0.1, whose skins were hulls, carries on", () => {
  cpSync(join(root, "tests/cli/animated"), join(folder, "state"), { recursive: true });
  const flags = ["--quality", "low", "--frames", "3", "--checkpoint", "state", "--resume"];
  assert.deepEqual(
    run({ objects: [cup()] }, ...flags).map(({ frame }) => frame),
    [3],
  );
  refuses(2, ["run", "scene.json", ...flags, "--set", "world.seed=2"], /different scene/);
});

test("a skinned animation moves a collider's pieces", withMeshes, () => {
  const fox = {
    name: "fox",
    shape: { mesh: join(meshes, "Fox.gltf"), unit: 0.01 },
    animation: { clip: "Run", seconds: 1 },
  };
  const frames = jsonLines(hearthglass("run", write("fox.json", { objects: [fox] }), "--frames", "15", "--stats", "-"));
  const pieces = Object.keys(frames[0].objects);
  assert.ok(pieces.length > 15);
  const travel = (name) => {
    const along = frames.map((frame) => frame.objects[name].position[2]);
    return Math.max(...along) - Math.min(...along);
  };
  assert.ok(travel(pieces.find((name) => /Foot02/.test(name))) > 3 * travel("fox"));
  for (const piece of frames.flatMap((frame) => Object.values(frame.objects)))
    assert.ok(piece.min[1] > -0.2 && piece.max[1] < 1.1);
  refuses(2, ["run", "fox.json", "--set", "fox.animation.clip=Rnu"], /did you mean "Run"/);
});
