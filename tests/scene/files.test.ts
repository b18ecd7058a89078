// What a scene may do with files: name them in any script and with either slash, and never write or run one.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, hearthglass, jsonLines, read, write } from "../support/program.ts";

const tetrahedron = "v 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nv 0 0 1\r\nf 1 3 2\r\nf 1 2 4\r\nf 1 4 3\r\nf 2 3 4\r\n";
const listing = () => readdirSync(folder, { recursive: true, encoding: "utf8" });

test("a UTF-16 scene in a foreign folder finds its mesh by a Windows path", () => {
  mkdirSync(join(folder, "Szenen für 火/mödel"), { recursive: true });
  write("Szenen für 火/mödel/tëtra.obj", tetrahedron);
  const text =
    '\uFEFF{\r\n\t"Version": 1,\r\n\t"objects": [{"name": "Fuß 🔥", "shape": {"mesh": "mödel\\tëtra.obj"}},]}';
  const scene = write("Szenen für 火/größe.json", Buffer.from(text, "utf16le"));
  hearthglass("run", scene, "--frames", "1", "--stats", "Szenen für 火/maß.jsonl");
  const [frame] = jsonLines(read("Szenen für 火/maß.jsonl"));
  assert.ok(Math.abs(frame.objects["Fuß 🔥"].volume - 1 / 6) < 1e-6);
});

test("no text in a scene becomes a file or a command", () => {
  const texts = ["sub/../escaped", "$(touch made)", "`touch made`; touch made", '"\n> made', "-y made.mp4"];
  const objects = texts.map((name, i) => ({ name, type: i === 3 ? "soft" : "body", position: [i, 1, 0] }));
  const scene = write("sly.json", { about: { title: texts[1], exhibit: texts[0], description: texts[2] }, objects });
  const before = listing();
  const outputs = ["sly.glb", "sly.mp4", "sly.obj"];
  hearthglass("run", scene, "--frames", "1", "--size", "16x16", ...outputs.flatMap((name) => ["--out", name]));
  assert.deepEqual(
    listing()
      .filter((name) => !before.includes(name))
      .sort(),
    outputs,
  );
  assert.doesNotMatch(String(read("sly.obj")), /^> made/m);
});
