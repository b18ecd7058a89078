// What the tests that drive the built program share.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "../..");
export const program = process.env.HG_CLI ?? join(root, "build/hearthglass");
/** The working folder of every command, removed at the end. */
export const folder = mkdtempSync(join(tmpdir(), "hearthglass-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

export const meshes = resolve(root, "../shared/meshes");
/** Options for a test that reads the public mesh files. */
export const withMeshes = { skip: !existsSync(meshes) && "the public mesh files in ../shared/meshes are absent" };

export function execute(command, words, options = {}) {
  const result = spawnSync(command, words, { cwd: folder, encoding: "utf8", maxBuffer: 1 << 28, ...options });
  assert.ifError(result.error);
  return result;
}

/** Runs a command that must succeed, and gives what it printed. */
export function succeed(command, words, options = {}) {
  const result = execute(command, words, options);
  assert.equal(result.status, 0, `${command} ${words.join(" ")}\n${result.stdout}${result.stderr}`);
  return result.stdout;
}

export const hearthglass = (...words) => succeed(program, words);

/** Asserts that the program exits with `status`, and that its message matches every pattern. */
export function refuses(status, words, ...patterns) {
  const result = execute(program, words);
  assert.equal(result.status, status, result.stderr);
  for (const pattern of patterns) assert.match(result.stderr, pattern);
}

export const read = (name) => readFileSync(join(folder, name));
export const exists = (name) => existsSync(join(folder, name));

export function write(name, content) {
  const plain = typeof content === "string" || content instanceof Uint8Array;
  writeFileSync(join(folder, name), plain ? content : JSON.stringify({ version: 1, ...content }, null, 1));
  return name;
}

export const jsonLines = (text) => String(text).trim().split("\n").map(JSON.parse);

export function near(value, expected, tolerance) {
  assert.ok(Math.abs(value - expected) <= tolerance, `${value} is not ${expected} ± ${tolerance}`);
}

/** A picture's pixels as RGBA bytes, decoded by ffmpeg. */
export const pixelsOf = (name) =>
  succeed("ffmpeg", ["-v", "error", "-i", name, "-f", "rawvideo", "-pix_fmt", "rgba", "-"], { encoding: "buffer" });
