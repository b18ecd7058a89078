// The packed npm module, in a fresh project.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { build } from "vite";
import { decode, openPage, serve } from "./support/harness.ts";

const examples = ["minimal", "three"];

function countColours({ data }) {
  return new Set(new Uint32Array(Uint8Array.from(data).buffer)).size;
}

test("the npm package is typed, and its examples show a scene", async (t) => {
  const project = mkdtempSync(join(tmpdir(), "hearthglass-"));
  t.after(() => rmSync(project, { recursive: true }));
  const run = (program, ...values) => execFileSync(program, values, { cwd: project, encoding: "utf8", stdio: "pipe" });
  run("npm", "pack", "--ignore-scripts", resolve("."));
  mkdirSync(join(project, "node_modules/hearthglass"), { recursive: true });
  run("sh", "-c", "tar -xzf hearthglass-*.tgz --strip-components=1 -C node_modules/hearthglass");
  symlinkSync(resolve("node_modules/three"), join(project, "node_modules/three"));
  cpSync("web/examples", project, { recursive: true });
  run(
    resolve("node_modules/.bin/tsc"),
    "--noEmit",
    "--strict",
    "--target",
    "es2023",
    "--moduleResolution",
    "bundler",
    "minimal/main.ts",
  );

  const input = examples.map((name) => join(project, name, "index.html"));
  await build({
    root: project,
    base: "./",
    configFile: false,
    logLevel: "error",
    build: { minify: false, rolldownOptions: { input } },
  });
  const site = await serve(join(project, "dist"));
  for (const name of examples) {
    const page = await openPage(`${site}${name}/index.html`, { viewport: { width: 96, height: 64 } });
    let colours = 0;
    for (let tries = 0; tries < 200 && colours < 100 && !page.problems.length; tries++) {
      await page.waitForTimeout(500);
      colours = countColours(await decode(page, await page.screenshot()));
    }
    await page.close();
    assert.deepEqual(page.problems, [], name);
    assert.ok(colours >= 100, `${name} shows ${colours} colours`);
  }
});
