// An emitter that crosses several of its own widths in a tick.
import assert from "node:assert/strict";
import { test } from "node:test";
import { hearthglass, jsonLines, near, read, write } from "../support/program.ts";

const emitter = {
  name: "comet",
  shape: { sphere: 0.05 },
  position: {
    keys: [
      [0, [0.1, 0.16, 0.16]],
      [0.1, [1.5, 0.16, 0.16]],
    ],
  },
};
const box = {
  cell: 0.04,
  bounds: [
    [0, 0, 0],
    [1.6, 0.32, 0.32],
  ],
};
const world = { gravity: [0, 0, 0], rate: 30 };
const stations = Array.from({ length: 11 }, (_, i) => 0.25 + 0.1 * i);

const last = (scene, ...words) =>
  jsonLines(hearthglass("run", scene, "--seconds", "0.1", "--stats", "-", ...words)).at(-1);
const otherRates = ["--fps", "50", "--set", "world.rate=50"];

// Liquid takes on its nozzle's motion, so this one squirts backwards as fast as it goes.
const matter = { mpm: { flow: 0.01 }, liquid: { flow: 0.01, velocity: [-14, 0, 0] } };

for (const [type, settings] of Object.entries(matter)) {
  test(`${type} leaves an unbroken trail, and as much at any rate`, () => {
    const scene = write(`${type}.json`, { world, [type]: box, objects: [{ ...emitter, type, ...settings }] });
    const { count } = last(scene, "--fps", "10", "--out", "trail.ply").objects.comet;
    const file = read("trail.ply");
    const body = file.subarray(file.indexOf("end_header\n") + 11);
    const along = Array.from({ length: count }, (_, i) => body.readFloatLE(36 * i));
    const counts = stations.map((x) => along.filter((other) => Math.abs(other - x) < 0.05).length);
    assert.ok(Math.min(...counts) >= count / 14 / 2, String(counts));
    near(count * 0.02 ** 3, 0.001, 0.00002);
    near(last(scene, ...otherRates).objects.comet.count, count, 2);
  });
}

test("fire leaves an unbroken trail, and as much at any rate", () => {
  const probes = stations.map((x, i) => ({ name: `at${i}`, field: "temperature", position: [x, 0.16, 0.16] }));
  // Warm fuel with no pilot, so that the trail shows and none of it burns.
  const burner = { ...emitter, type: "burner", power: 50000, temperature: 500, pilot: false };
  const scene = write("fire.json", { world, fire: box, probes, objects: [burner] });
  const { fire, probes: kelvin } = last(scene, "--fps", "10");
  const warmths = Object.values(kelvin).map((value) => value - 288.15);
  assert.ok(Math.min(...warmths) > 0.7 * Math.max(...warmths), String(warmths));
  near(last(scene, ...otherRates).fire.fuel, fire.fuel, 0.01 * fire.fuel);
});
