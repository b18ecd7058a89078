// The rules of docs/architecture.md that a machine can check.
import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { hearthglass, root, succeed } from "../support/program.ts";

const layers = [
  ["core"],
  ["gpu"],
  ["geometry"],
  ["exchange"],
  ["fire", "mpm", "bodies", "liquid", "jelly"],
  ["world", "render", "audio"],
  ["scene"],
  ["sandbox", "io"],
];
const layerOf = (name) => layers.findIndex((layer) => layer.includes(name));
const text = (path) => readFileSync(join(root, path), "utf8");
const sources = globSync("src/*/*.{c,h,cpp,wgsl}", { cwd: root });
const includes = (path, open) =>
  [...text(path).matchAll(new RegExp(`^#include ${open}(.+)[">]`, "gm"))].map((m) => m[1]);

test("a folder includes only folders on lines below its own", () => {
  assert.ok(sources.length > 100);
  for (const path of sources) {
    const own = path.split("/")[1];
    assert.notEqual(layerOf(own), -1, `src/${own} has no place among the layers`);
    for (const other of includes(path, '"').map((included) => included.split("/")[0]))
      if (other !== own && other !== "hearthglass")
        assert.ok(layerOf(other) >= 0 && layerOf(other) < layerOf(own), `${path} includes ${other}`);
  }
});

test("the library needs only libc and, in src/gpu, WebGPU", () => {
  const libc = /^(assert|ctype|errno|float|inttypes|limits|locale|math|std\w+|string|time)\.h$/;
  for (const path of sources.filter((each) => !each.startsWith("src/io/")))
    for (const header of includes(path, "<"))
      assert.ok(libc.test(header) || path.startsWith("src/gpu/backend_"), `${path} includes <${header}>`);
});

test("the library never ends its host", () => {
  for (const path of sources.filter((each) => !each.endsWith(".wgsl")))
    assert.doesNotMatch(text(path), /(?<![\w.>])(abort|exit|assert)\(/, path);
});

test("the library opens no file and starts no program", () => {
  for (const path of sources.filter((each) => !each.endsWith(".wgsl") && !each.startsWith("src/io/")))
    assert.doesNotMatch(text(path), /(?<![\w.>])(fopen|freopen|popen|system|rename|tmpfile)\(/, path);
});

test("generated files are fresh", () => {
  succeed("node", [join(root, "tools/layouts.ts"), "--check"]);
  assert.equal(text("docs/reference.md"), hearthglass("print", "reference"), "run `make generate`");
  assert.equal(text("docs/scene.schema.json"), hearthglass("print", "schema"), "run `make generate`");
});

test("links in the documents lead somewhere", () => {
  for (const page of ["README.md", ...globSync("docs/*.md", { cwd: root })])
    for (const [, link] of text(page).matchAll(/(?:\]\(|src=")(?!https?:|#)([^)#"]+)/g))
      assert.ok(existsSync(join(root, dirname(page), link)), `${page} links to ${link}`);
});
