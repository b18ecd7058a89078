// Each output, read back by someone else's reader.
import assert from "node:assert/strict";
import { test } from "node:test";
import validator from "gltf-validator";
import {
  execute,
  exists,
  hearthglass,
  jsonLines,
  near,
  pixelsOf,
  program,
  read,
  refuses,
  succeed,
  write,
} from "../support/program.ts";

const probe = (name) =>
  JSON.parse(succeed("ffprobe", ["-v", "error", "-count_frames", "-show_streams", "-of", "json", `file:${name}`]))
    .streams;
const fire = write("fire.json", {
  fire: {
    cell: 0.05,
    bounds: [
      [0.6, 0, -0.4],
      [1.4, 1.2, 0.4],
    ],
  },
  objects: [{ type: "burner", power: 30000, position: [1, 0.1, 0] }],
});

test("fire goes to pictures, video, sound and volumes at once", () => {
  const video = "a; $(touch hacked) -y.mp4";
  const outputs = ["f_####.png", "last.exr", video, "f.gif", "f.wav", "vdb/f_####.vdb"].flatMap((name) => [
    "--out",
    name,
  ]);
  hearthglass("run", fire, "--frames", "12", "--size", "97x64", "--alpha", "--preset", "blender", ...outputs);
  const pixels = pixelsOf("f_0012.png");
  assert.equal(pixels[3], 0);
  assert.ok(pixels.some((red, i) => i % 4 === 0 && red > 200 && pixels[i + 3] > 50));
  assert.match(probe("last.exr")[0].pix_fmt, /^gbrapf/);
  const [picture, sound] = probe(video);
  assert.deepEqual(
    [picture.codec_name, picture.pix_fmt, picture.width, picture.nb_read_frames],
    ["h264", "yuv420p", 98, "12"],
  );
  near(Number(sound.duration), 0.4, 0.03);
  assert.ok(!exists("hacked"));
  assert.equal(probe("f.gif")[0].nb_read_frames, "12");
  assert.deepEqual([probe("f.wav")[0].sample_rate, probe("f.wav")[0].duration_ts], ["48000", 19200]);
  assert.ok(
    read("f.wav")
      .subarray(44)
      .some((byte, i) => i % 2 && byte > 1 && byte < 254),
  );

  const script = `import json, openvdb
grids = {grid.name: grid for grid in openvdb.readAll("vdb/f_0012.vdb")[0]}
hottest = max(grids["temperature"].citerOnValues(), key=lambda voxel: voxel.value)
print(json.dumps([sorted(grids), hottest.value, grids["temperature"].transform.indexToWorld(hottest.min),
                  grids["velocity"].getConstAccessor().getValue(hottest.min), grids["flame"].transform.voxelSize()]))`;
  const [names, kelvin, place, velocity, voxel] = JSON.parse(succeed("python", ["-c", script]));
  assert.deepEqual(names, ["density", "flame", "temperature", "velocity"]);
  near(kelvin, 1600, 700);
  near(place[0], 1, 0.15);
  near(place[1], 0, 0.15);
  assert.ok(place[2] > 0.05 && velocity[2] > 0.2, "Blender's z is up");
  near(voxel[0], 0.05, 1e-6);
});

test("presets give Houdini and Unreal their axes, units and names", () => {
  const script = `import json, openvdb, sys
grids = {grid.name: grid for grid in openvdb.readAll(sys.argv[1])[0]}
hottest = max(grids["temperature"].citerOnValues(), key=lambda voxel: voxel.value).min
flow = grids.get("vel") or grids["velocity"]
print(json.dumps([sorted(grids), flow.transform.indexToWorld(hottest), flow.getConstAccessor().getValue(hottest)]))`;
  const [houdini, unreal] = ["houdini", "unreal"].map((preset) => {
    hearthglass("run", fire, "--frames", "3", "--preset", preset, "--out", `${preset}.vdb`);
    return JSON.parse(succeed("python", ["-c", script, `${preset}.vdb`]));
  });
  assert.deepEqual(houdini[0], ["density", "flame", "temperature", "vel"]);
  assert.deepEqual(unreal[0], ["density", "flame", "glow", "temperature", "velocity"]);
  // The flame is symmetric, so the two may find its hottest cell on either side.
  for (const vector of [1, 2]) near(unreal[vector][2], 100 * houdini[vector][1], 0.5);
  near(unreal[1][0], 100, 10);
  assert.ok(houdini[1][1] > 0.05 && houdini[2][1] > 0.1, JSON.stringify(houdini));
});

test("high quality blurs motion over half a frame", () => {
  const dart = { shape: { box: [0.2, 0.2, 0.001] }, position: [-0.8, 1, 0], velocity: [24, 0, 0] };
  const camera = { position: [0, 1, 2], target: [0, 1, 0], fov: 2 * Math.atan(0.25) * (180 / Math.PI) };
  write("dart.json", { world: { floor: false }, camera, render: { bloom: 0 }, objects: [dart] });
  const [sharp, blurred] = [[], ["--high-quality"]].map((flags) => {
    hearthglass("run", "dart.json", "--frames", "1", "--size", "40x40", "--alpha", "--out", "dart.png", ...flags);
    const pixels = pixelsOf("dart.png");
    return Array.from({ length: 40 }, (_, x) => pixels[4 * (20 * 40 + x) + 3] / 255);
  });
  // A pixel is 25 mm. It is 8 wide, and moves 16 while the shutter is open.
  for (const row of [sharp, blurred])
    near(
      row.reduce((sum, alpha) => sum + alpha),
      8,
      1,
    );
  near(Math.max(...sharp), 1, 0.01);
  near(Math.max(...blurred), 0.5, 0.13);
  near(blurred.filter((alpha) => alpha > 0.05).length, 22, 3);
});

test("a flipbook has four sheets with empty borders, and its figures", () => {
  hearthglass("run", fire, "--frames", "14", "--flipbook", "2x2", "--loop", "--size", "64x64", "--out", "book.png");
  const [color, motion] = [pixelsOf("book.png"), pixelsOf("book_motion.png")];
  const alphas = Array.from({ length: 64 * 64 }, (_, i) => color[4 * i + 3]);
  for (const cell of [0, 1, 2, 3])
    assert.ok(alphas.some((alpha, i) => alpha > 20 && ((i >> 5) & 1) + 2 * (i >> 11) === cell));
  assert.ok(alphas.every((alpha, i) => i % 32 || !alpha));
  assert.deepEqual([motion[0], motion[1], Math.max(...motion.filter((_, i) => i % 4 === 1))], [128, 128, 255]);
  assert.ok(exists("book_positive.png") && exists("book_negative.png"));
  assert.ok(JSON.parse(read("book.json")).motion_scale > 0);
  refuses(2, ["run", fire, "--frames", "3", "--flipbook", "2x2", "--out", "book.png"], /at least 4 frames/);
});

const falling = { objects: [{ type: "body", position: [0, 1, 0] }] };

test("a scene with no gas gives a flipbook of its picture alone", () => {
  hearthglass(
    "run",
    write("box.json", falling),
    "--frames",
    "2",
    "--flipbook",
    "2x1",
    "--size",
    "32x16",
    "--out",
    "fall.png",
  );
  assert.ok(pixelsOf("fall.png").some((alpha, i) => i % 4 === 3 && alpha === 255));
  assert.ok(!exists("fall_motion.png"));
  assert.equal(JSON.parse(read("fall.json")).columns, 2);
});

test("no output replaces what the run reads", () => {
  const before = read(fire);
  refuses(2, ["run", fire, "--flipbook", "2x2", "--out", "./fire.png"], /would replace \.\/fire\.json/);
  refuses(2, ["run", fire, "--stats", fire], /would replace/);
  assert.deepEqual(read(fire), before);
  const mesh = write("flat.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n");
  refuses(2, ["run", write("flat.json", { objects: [{ shape: { mesh } }] }), "--out", mesh], /would replace flat\.obj/);
});

test("an output that the scene has nothing for is reported", () => {
  const outputs = ["none.vdb", "none.ply", "none.obj"].flatMap((name) => ["--out", name]);
  const { stderr } = execute(program, ["run", write("box.json", falling), "--frames", "1", ...outputs]);
  for (const advice of [/none\.vdb is empty.*burner/, /none\.ply is empty/, /none\.obj is empty.*\.glb/])
    assert.match(stderr, advice);
});

test("goo, cloth and jelly have surfaces, each under its name", () => {
  const mpm = {
    cell: 0.025,
    bounds: [
      [-0.2, 0, -0.2],
      [0.2, 0.4, 0.2],
    ],
  };
  const scenes = {
    goo: {
      mpm,
      objects: [{ name: "goo", type: "mpm", material: "goo", shape: { sphere: 0.124 }, position: [0, 0.2, 0] }],
    },
    cloth: {
      objects: [{ name: "cloth", type: "cloth", shape: { sheet: [0.4, 0.3] }, cell: 0.1, position: [0, 1, 0] }],
    },
    jelly: { objects: [{ name: "jelly", type: "jelly", cell: 0.07, triangles: 600, position: [0, 1, 0] }] },
  };
  for (const [name, scene] of Object.entries(scenes)) {
    const { stderr } = execute(program, ["run", write(`${name}.json`, scene), "--frames", "1", "--out", `${name}.obj`]);
    assert.doesNotMatch(stderr, /empty/);
    assert.match(String(read(`${name}.obj`)), new RegExp(`^o ${name}$`, "m"));
    const { area, volume } = JSON.parse(hearthglass("check", `${name}.obj`, "--json"));
    if (name === "cloth") near(area, 0.12, 0.001);
    // Smoothing draws a curved surface in, here by under a quarter of a cell.
    if (name === "goo") near(Math.cbrt((3 * volume) / (4 * Math.PI)), 0.124, 0.025 / 4);
    if (name === "jelly") near(volume, 0.008, 0.0008);
  }
});

test("particles and surfaces agree with the statistics", () => {
  const water = { name: "water", type: "liquid", shape: { box: [0.2, 0.2, 0.2] }, position: [0.2, 0.3, 0.2] };
  write("drop.json", {
    liquid: {
      cell: 0.025,
      bounds: [
        [0, 0, 0],
        [0.4, 0.5, 0.4],
      ],
    },
    objects: [water],
  });
  const [, stats] = jsonLines(
    hearthglass("run", "drop.json", "--frames", "2", "--out", "p_#.ply", "--out", "s.obj", "--stats", "-"),
  );
  const file = read("p_2.ply");
  const body = file.subarray(file.indexOf("end_header\n") + 11);
  const count = Number(/element vertex (\d+)/.exec(file)[1]);
  assert.deepEqual([count, body.length], [stats.objects.water.count, 36 * count]);
  let [height, volume] = [0, 0];
  for (let at = 0; at < body.length; at += 36) {
    height += body.readFloatLE(at + 4) / count;
    volume += (4 / 3) * Math.PI * body.readFloatLE(at + 24) ** 3;
    assert.ok(!at || body.readUInt32LE(at + 28) > body.readUInt32LE(at - 8), "ids are unique and in order");
  }
  near(height, stats.objects.water.position[1], 1e-3);
  near(volume, 0.008, 4e-4);

  hearthglass("run", "drop.json", "--frames", "2", "--surfaces", "--out", "s.ply");
  const [obj, ply] = ["s.obj", "s.ply"].map((name) => JSON.parse(hearthglass("check", name, "--json")));
  assert.deepEqual([obj.triangles, obj.open_edges], [ply.triangles, 0]);
  near(obj.volume, 0.008, 0.002);
});

test("bodies become one valid animated glTF, which can drive a collider", async () => {
  const crates = {
    name: "crate",
    type: "body",
    position: [0, 2, 0],
    spin: [0, 90, 0],
    repeat: { count: [2, 1, 1], gap: 0.2 },
  };
  const frames = jsonLines(
    hearthglass(
      "run",
      write("crates.json", { objects: [crates] }),
      "--frames",
      "10",
      "--out",
      "c.glb",
      "--out",
      "c d.gltf",
      "--stats",
      "-",
    ),
  );
  for (const name of ["c.glb", "c d.gltf"]) {
    const report = await validator.validateBytes(new Uint8Array(read(name)), {
      externalResourceFunction: async (uri) => new Uint8Array(read(decodeURIComponent(uri))),
    });
    assert.deepEqual(
      [report.issues.numErrors, report.issues.numWarnings, report.info.animationCount],
      [0, 0, 1],
      JSON.stringify(report.issues),
    );
  }
  write("replay.json", {
    objects: [{ name: "replay", shape: { mesh: "c.glb" }, animation: { clip: "1", seconds: 0.4 } }],
  });
  const replayed = jsonLines(hearthglass("run", "replay.json", "--frames", "10", "--stats", "-"));
  near(replayed[8].objects.replay.position[1], frames[8].objects.crate.position[1], 1e-3);
});

test("a sky lights the scene alike from every compression", () => {
  const sky = (name, ...options) =>
    succeed("ffmpeg", [
      "-v",
      "error",
      "-f",
      "lavfi",
      "-i",
      "color=0x4080ff:64x32",
      "-frames:v",
      "1",
      "-pix_fmt",
      "gbrpf32le",
      ...options,
      name,
    ]);
  sky("zip.exr", "-compression", "zip16");
  sky("sky.hdr");
  for (const kind of ["piz", "dwaa"]) succeed("exrmaketiled", ["-z", kind, "zip.exr", `${kind}.exr`]);
  write("lit.json", { objects: [{ shape: { sphere: 0.5 }, position: [0, 0.5, 0] }] });
  const means = ["zip.exr", "piz.exr", "dwaa.exr", "sky.hdr"].map((name) => {
    hearthglass(
      "run",
      "lit.json",
      "--frames",
      "1",
      "--size",
      "32x32",
      "--set",
      `render.environment=${name}`,
      "--out",
      `${name}.png`,
    );
    const pixels = pixelsOf(`${name}.png`);
    return [0, 2].map((channel) => pixels.reduce((sum, value, i) => sum + (i % 4 === channel ? value / 1024 : 0), 0));
  });
  assert.ok(means[0][1] > means[0][0] + 10, "a blue sky gives blue light");
  for (const mean of means) near(mean[1], means[0][1], 2);
  refuses(
    2,
    ["check", "lit.json", "--set", `render.environment=${write("cut.hdr", read("sky.hdr").subarray(0, 120))}`],
    /cut\.hdr/,
    /cut short/,
  );
});
