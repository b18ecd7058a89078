// Awkward models in every role, and effects that are baked straight from a model.
import assert from "node:assert/strict";
import { test } from "node:test";
import { goblet } from "../support/models.ts";
import { execute, hearthglass, jsonLines, near, program, refuses, write } from "../support/program.ts";

const faces = ["1 2 4 3", "5 7 8 6", "1 5 6 2", "1 3 7 5", "2 6 8 4", "3 4 8 7"];

/** An OBJ of cubes with sides of 0.2, whose least corners are at `places`. */
function cubes(name, places, { sides = faces, unit = 1 } = {}) {
  const lines = places.flatMap((place) => [
    ...Array.from(
      { length: 8 },
      (_, i) => `v ${place.map((at, axis) => (at + 0.2 * ((i >> axis) & 1)) / unit).join(" ")}`,
    ),
    ...sides.map(
      (side) =>
        `f ${side
          .split(" ")
          .map((corner) => corner - 9)
          .join(" ")}`,
    ),
  ]);
  return write(name, `${lines.join("\n")}\n`);
}

const origin = [[0, 0, 0]];
const open = cubes("open.obj", origin, { sides: faces.slice(0, 5) });
const reversed = faces.map((face) => face.split(" ").reverse().join(" "));
/** Each with its volume. */
const awkward = [
  [open, 0.008],
  [cubes("reversed.obj", origin, { sides: reversed }), 0.008],
  [cubes("parts.obj", [...origin, [0.3, 0, 0]]), 0.016],
  [cubes("far.obj", [[500, 300, -800]]), 0.008],
];

const firstFrame = (...words) => jsonLines(hearthglass("run", ...words, "--frames", "1", "--stats", "-"))[0];

for (const [effect, coarse] of Object.entries({ water: "liquid", sand: "mpm", jelly: "model", soft: "model" })) {
  test(`open, inside-out, multi-part and distant models become ${effect}`, () => {
    for (const [name, volume] of awkward) {
      const { objects, faults } = firstFrame(name, "--effect", effect, "--set", `${coarse}.cell=0.05`);
      near(objects.model.volume, volume, 0.05 * volume);
      near(objects.model.position[2], name === "far.obj" ? 0 : 0.1, 0.005);
      assert.deepEqual(faults, { non_finite: 0, overflow: 0 });
    }
  });
}

test("closing holes is reported, and a flat model has nothing to fill but can be a body", () => {
  const check = (mesh, type) => ["check", write("one.json", { objects: [{ name: "it", type, shape: { mesh } }] })];
  assert.match(execute(program, check(open, "jelly")).stderr, /"it" has 4 open edges.*closed/);
  const flat = cubes("flat.obj", origin, { sides: [faces[2]] });
  refuses(2, check(flat, "mpm"), /no inside/);
  const { model } = jsonLines(hearthglass("run", flat, "--effect", "body", "--seconds", "1", "--stats", "-")).at(
    -1,
  ).objects;
  near(model.position[1], 0.001, 0.001);
  near(model.mass, 1000 * 0.2 * 0.2 * 0.002, 1e-3);
});

test("a model's unit, up axis and length are honoured, and the scene that is printed runs alike", () => {
  const tall = cubes("tall.obj", [...origin, [0, 0, 0.4]], { unit: 0.01 });
  const flags = ["--effect", "pour", "--unit", "cm", "--model-up", "z"];
  const coarse = ["--set", "liquid.cell=0.06"];
  const frame = firstFrame(tall, ...flags, ...coarse);
  near(frame.objects.model.max[1], 0.6, 1e-5);
  assert.ok(frame.objects.water.min[1] > 0.6 && frame.objects.water.count > 0);
  assert.deepEqual(firstFrame(write("printed.json", hearthglass("scenes", tall, ...flags)), ...coarse), frame);
  near(JSON.parse(hearthglass("scenes", tall, ...flags, "--fit", "3")).objects[0].scale, 5, 1e-5);
});

test("a model burns as it plays its clip", () => {
  const words = [write("goblet.gltf", goblet), "--effect", "fire", "--clip", "Lift", "--set", "fire.cell=0.16"];
  const { objects, fire } = jsonLines(hearthglass("run", ...words, "--frames", "6", "--stats", "-")).at(-1);
  near(objects.model.max[1], 0.84, 1e-3);
  assert.ok(fire.heat_release > 1e4, `${fire.heat_release} W`);
});

test("a model's flags say what they need", () => {
  refuses(2, ["run", open], /open\.obj is a model/, /--effect fire/);
  refuses(2, ["run", "lost.obj", "--effect", "fire"], /lost\.obj/);
  refuses(2, ["run", "torch", "--effect", "fire"], /for a model/);
  refuses(2, ["scenes", open, "--effect", "sand", "--clip", "1"], /--clip needs/);
  refuses(2, ["scenes", cubes("vast.obj", origin, { unit: 0.001 }), "--effect", "sand"], /200 m long/, /--unit/);
});
