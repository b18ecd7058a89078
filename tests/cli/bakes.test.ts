// Long bakes: killed, interrupted, damaged, out of space, and shared between ranks.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  execute,
  exists,
  folder,
  hearthglass,
  jsonLines,
  pixelsOf,
  program,
  read,
  refuses,
  succeed,
  write,
} from "../support/program.ts";

const paddle = {
  shape: { box: [0.05, 0.2, 0.2] },
  position: {
    keys: [
      [0, [0.05, 0.1, 0.2]],
      [1, [0.3, 0.1, 0.2]],
    ],
  },
};
const sand = { type: "mpm", material: "sand", shape: { box: [0.12, 0.12, 0.12] }, position: [0.2, 0.1, 0.2] };
const scene = write("sand.json", {
  mpm: {
    cell: 0.04,
    bounds: [
      [0, 0, 0],
      [0.4, 0.4, 0.4],
    ],
  },
  objects: [paddle, sand],
});
const bake = (into) => [
  ...["run", scene, "--frames", "16", "--size", "48x32", "--checkpoint", `${into}/state`, "--checkpoint-every", "3"],
  ...[
    "--stats",
    `${into}/stats.jsonl`,
    ...["p_##.ply", "f_##.png", "sound.wav", "all.glb"].flatMap((name) => ["--out", `${into}/${name}`]),
  ],
];
const list = (name) =>
  readdirSync(join(folder, name))
    .filter((file) => !file.startsWith(".") && file !== "state")
    .sort();

function assertWhole(name) {
  assert.deepEqual(list(name), list("whole"));
  for (const file of list("whole"))
    assert.ok(read(`${name}/${file}`).equals(read(`whole/${file}`)), `${name}/${file} differs`);
}

/** Starts a bake, and sends it a signal once it has written a file. */
async function signalAt(into, file, signal, words = bake) {
  const child = spawn(program, [...words(into), "--resume"], { cwd: folder, stdio: "ignore" });
  const ended = once(child, "exit");
  while (!exists(`${into}/${file}`) && child.exitCode === null) await sleep(2);
  child.kill(signal);
  return await ended;
}

before(() => hearthglass(...bake("whole")));

test("a bake that is killed twice resumes to the same bytes", async () => {
  assert.deepEqual(await signalAt("killed", "p_02.ply", "SIGKILL"), [null, "SIGKILL"]);
  await signalAt("killed", "p_08.ply", "SIGKILL");
  hearthglass(...bake("killed"), "--resume");
  assertWhole("killed");
});

test("a fire that is killed resumes to the same volumes and video", async () => {
  const fire = {
    cell: 0.1,
    bounds: [
      [-0.4, 0, -0.4],
      [0.4, 0.8, 0.4],
    ],
  };
  write("fire.json", { fire, objects: [{ type: "burner", power: 1e5, position: [0, 0.1, 0] }] });
  const burn = (into) => [
    ...["run", "fire.json", "--frames", "10", "--size", "32x32", "--checkpoint", `${into}/state`],
    ...["--checkpoint-every", "2", "--out", `${into}/v_##.vdb`, "--out", `${into}/fire.mp4`],
  ];
  hearthglass(...burn("unbroken"));
  assert.deepEqual(await signalAt("burnt", "v_03.vdb", "SIGKILL", burn), [null, "SIGKILL"]);
  assert.match(execute(program, [...burn("burnt"), "--resume"]).stderr, /Resuming after frame/);
  assert.ok(pixelsOf("burnt/fire.mp4").equals(pixelsOf("unbroken/fire.mp4")));
  const script = `import openvdb, sys
for grid in openvdb.readAll(sys.argv[1])[0]: print(grid.name, [(voxel.min, voxel.value) for voxel in grid.citerOnValues()])`;
  const [burnt, unbroken] = ["burnt", "unbroken"].map((name) => succeed("python", ["-c", script, `${name}/v_10.vdb`]));
  assert.ok(unbroken.length > 1000 && burnt === unbroken);
});

test("Ctrl-C keeps what is done, and a damaged checkpoint falls back to the one before", async () => {
  assert.deepEqual(await signalAt("stopped", "p_05.ply", "SIGINT"), [1, null]);
  const frames = jsonLines(read("stopped/stats.jsonl")).length;
  assert.ok(frames >= 5 && frames < 16);
  assert.equal(read("stopped/sound.wav").length, 44 + 4 * 1600 * frames);
  const newest = `stopped/state/${list("stopped/state").findLast((name) => name.endsWith(".hgstate"))}`;
  const bytes = read(newest);
  bytes[bytes.length >> 1] ^= 1;
  write(newest, bytes);
  assert.match(execute(program, [...bake("stopped"), "--resume"]).stderr, /damaged.*one before/);
  assertWhole("stopped");
});

test("a checkpoint of a different scene is refused", () => {
  refuses(2, [...bake("whole"), "--resume", "--set", "world.seed=2"], /different scene/);
  refuses(2, [...bake("whole"), "--resume", "--fps", "24"], /--fps 30/);
});

test("an unwritable output is found before simulating, and a full disk keeps earlier frames", () => {
  refuses(2, ["run", scene, "--out", "ok_#.ply", "--out", `${scene}/x.png`], /sand\.json\/x\.png/);
  assert.ok(!exists("ok_1.ply"));
  // The third frame's draft leads to the device that is always full.
  mkdirSync(join(folder, "full"));
  symlinkSync("/dev/full", join(folder, "full/.part-p_03.ply"));
  refuses(1, ["run", scene, "--frames", "16", "--out", "full/p_##.ply"], /full\/p_03\.ply: No space left/);
  assert.ok(!exists("full/p_03.ply") && !exists("full/p_16.ply"));
  for (const name of ["p_01.ply", "p_02.ply"]) assert.ok(read(`full/${name}`).equals(read(`whole/${name}`)));
});

// The software adapter's buffers are resident memory too.
test("memory stays flat over 1,000 frames", { skip: process.platform !== "linux" && "it reads /proc" }, async () => {
  const outputs = ["p_####.ply", "sound.wav", "all.glb"].flatMap((name) => ["--out", `long/${name}`]);
  const words = ["run", scene, "--frames", "1050", "--fps", "960", "--stats", "long/stats.jsonl", ...outputs];
  // The sanitizer would keep freed memory back.
  const env = {
    ...process.env,
    ASAN_OPTIONS: "quarantine_size_mb=0:thread_local_quarantine_size_kb=0:detect_stack_use_after_return=0",
  };
  const child = spawn(program, [...words, "--checkpoint", "long/state"], { cwd: folder, stdio: "ignore", env });
  const ended = once(child, "exit");
  const kilobytes = [];
  for (const frame of ["0300", "1000"]) {
    while (!exists(`long/p_${frame}.ply`) && child.exitCode === null) await sleep(1);
    kilobytes.push(Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1]));
  }
  assert.deepEqual(await ended, [0, null]);
  // A frame's particles are 10 kB, so keeping them would add 7 MB.
  assert.ok(kilobytes[1] - kilobytes[0] < 3000, `${kilobytes.join(" kB became ")} kB`);
});

test("tasks of a Slurm array share a wedge, and the last makes the sheet", () => {
  write("box.json", { objects: [{ name: "box" }] });
  const words = ["run", "box.json", "--frames", "1", "--size", "16x16", "--wedge", "box.scale=1,2,3"];
  for (const [task, runs] of [
    ["15", ["wedge_02_2"]],
    ["10", ["contact_sheet.png", "wedge_01_1", "wedge_02_2", "wedge_03_3"]],
  ]) {
    const array = { ID: task, MIN: "10", STEP: "5", COUNT: "2" };
    const env = Object.fromEntries(Object.entries(array).map(([key, value]) => [`SLURM_ARRAY_TASK_${key}`, value]));
    succeed(program, [...words, "--out", "array/f.png"], { env: { ...process.env, ...env, SLURM_JOB_GPUS: "3" } });
    assert.deepEqual(list("array"), runs);
  }
});

test("two MPI ranks share a wedge, and leave one contact sheet", () => {
  write("ball.json", { objects: [{ name: "ball", shape: { sphere: 0.5 }, position: [0, 0.5, 0] }] });
  const wedge = [
    "run",
    "ball.json",
    "--frames",
    "1",
    "--size",
    "64x32",
    "--wedge",
    "ball.look.color=[1,0,0],[0,1,0],[0,0,1]",
    "--stats",
    "sweep/s.jsonl",
  ];
  const local = ["--allow-run-as-root", "--oversubscribe", "--host", "localhost:2", "-n", "2"];
  const printed = succeed("bash", ["-c", 'exec "$@" 2>&1', "-", "mpirun", ...local, program, ...wedge]);
  assert.deepEqual(
    [0, 1].map((rank) => printed.split(`Rank ${rank} of 2 takes`).length - 1),
    [2, 1],
  );
  assert.equal(list("sweep").filter((name) => exists(`sweep/${name}/s.jsonl`)).length, 3);
  const sheet = pixelsOf("sweep/contact_sheet.png");
  for (const tile of [0, 1, 2]) {
    const centre = [...sheet.subarray(4 * (60 * 720 + 240 * tile + 120)).subarray(0, 3)];
    assert.equal(centre.indexOf(Math.max(...centre)), tile);
  }
});
