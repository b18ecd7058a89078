// Installing, embedding and the portable build, as a stranger would use them: from other folders, with a bare
// environment. The tutorial runs here too.
import assert from "node:assert/strict";
import { cpSync, globSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { exists, folder, read, root, succeed, write } from "../support/program.ts";

const linux = { skip: process.platform !== "linux" && "these paths are Linux's" };
const environment = join(root, ".env/native");
const prefix = join(folder, "moved");
const bare = { env: { PATH: "/usr/bin:/bin", HOME: process.env.HOME } };
const adapter = join(prefix, "lib/hearthglass/software_adapter.json");
const withAdapter = { env: { ...bare.env, XDG_RUNTIME_DIR: folder, VK_ADD_DRIVER_FILES: adapter } };

before(() => {
  if (linux.skip) return;
  succeed("make", ["-C", root, "install", `PREFIX=${folder}/installed`]);
  renameSync(join(folder, "installed"), prefix);
});

test("the installed program runs a built-in scene after being moved", linux, () => {
  succeed(
    join(prefix, "bin/hearthglass"),
    ["run", "torch", "--frames", "1", "--size", "64x36", "--out", "t.png"],
    bare,
  );
  assert.ok(exists("t.png"));
  for (const file of ["bin/hearthglass", "lib/libhearthglass.so"])
    assert.doesNotMatch(succeed("ldd", [join(prefix, file)], bare), /\/\.env\/|not found/);
  assert.doesNotMatch(succeed("readelf", ["-d", join(prefix, "lib/libhearthglass.so")]), /\/\.env\//);
  for (const file of ["lib/libhearthglass.a", "share/man/man1/hearthglass.1", "share/hearthglass/scenes/torch.json"])
    assert.ok(exists(`moved/${file}`), file);
});

test("the archive runs wherever it is unpacked, and carries its libraries' licences", linux, () => {
  succeed("cpack", ["--config", join(root, "build/CPackConfig.cmake"), "-B", join(folder, "packed")]);
  succeed("sh", ["-c", "mkdir 'größer hier' && tar -xzf packed/*.tar.gz --strip-components=1 -C 'größer hier'"]);
  succeed("größer hier/bin/hearthglass", ["run", "torch", "--frames", "1", "--size", "64x36", "--out", "a.exr"], bare);
  assert.ok(exists("a.exr"));
  assert.match(String(read("größer hier/lib/hearthglass/licences/packages.txt")), /^wgpu-native-27.*: .*MIT/m);
});

test("bash completes commands, flags and scenes", linux, () => {
  const complete = (...words) => {
    const last = words.length;
    const script = `. moved/share/bash-completion/completions/hearthglass
      COMP_WORDS=(hearthglass ${words.join(" ")}); COMP_CWORD=${last}
      _hearthglass moved/bin/hearthglass "\${COMP_WORDS[${last}]}" "\${COMP_WORDS[${last - 1}]}"; echo "\${COMPREPLY[@]}"`;
    return succeed("bash", ["-c", script]).trim();
  };
  assert.equal(complete("va"), "validate");
  assert.equal(complete("run", "torc"), "torch");
  assert.equal(complete("run", "--quality", "u"), "ultra");
});

test("only hg_ symbols are exported, and nothing that was released has changed", linux, () => {
  const now = succeed("node", [join(root, "tools/abi.ts"), join(prefix, "lib/libhearthglass.so")])
    .trim()
    .split("\n");
  for (const line of now) assert.doesNotMatch(line, /^symbol (?!hg_)/);
  const linked = succeed("nm", ["-g", "--defined-only", join(prefix, "lib/libhearthglass.a")]);
  assert.doesNotMatch(linked, /^\w+ [A-Z] (?!hg_).*/m, "a host that links statically sees these too");
  const listed = readFileSync(join(root, "tests/project/abi.txt"), "utf8").trim().split("\n");
  assert.deepEqual(
    listed.filter((line) => !now.includes(line)),
    [],
    "these would break programs that use them",
  );
  assert.deepEqual(
    now.filter((line) => !listed.includes(line)),
    [],
    "add these to tests/project/abi.txt",
  );
});

test("the examples build with find_package, and run", linux, () => {
  const examples = join(prefix, "share/hearthglass/examples");
  succeed("cmake", ["-G", "Ninja", "-S", examples, "-B", "found", `-DCMAKE_PREFIX_PATH=${prefix}`]);
  assert.match(String(read("found/CMakeCache.txt")), /^WGPU_INCLUDE:PATH=.*\/moved\/include\//m);
  succeed("cmake", ["--build", "found"]);
  succeed("found/fire", ["fire.ppm"], withAdapter);
  const rgb = read("fire.ppm").subarray(-320 * 320 * 3);
  assert.ok(rgb.filter((red, i) => i % 3 === 0 && red > 150 && red > rgb[i + 2] + 30).length > 100);
  const printed = succeed("found/contacts", [], withAdapter);
  assert.match(printed, /0\.4\d s: (ball meets crate|crate meets ball) at 4\.\d m\/s/);
  assert.match(printed, /height of 0\.60 m/);
  assert.ok(Number.parseInt(succeed("found/host_device", [], withAdapter), 10) > 20);
});

test("pkg-config links the shared and the static library", linux, () => {
  write(
    "version.c",
    "#include <hearthglass/hearthglass.h>\n#include <stdio.h>\nint main(void) { hg_world *w; return hg_world_create(0, &w) || puts(hg_version()) < 0; }\n",
  );
  const env = { ...process.env, PKG_CONFIG_PATH: join(prefix, "lib/pkgconfig") };
  for (const linking of [[], ["--static"]]) {
    const flags = succeed("pkg-config", ["--cflags", "--libs", ...linking, "hearthglass"], { env })
      .trim()
      .split(/\s+/);
    const libraries = flags.map((flag) => (linking.length && flag === "-lhearthglass" ? "-l:libhearthglass.a" : flag));
    succeed("cc", ["version.c", "-o", "version", ...libraries]);
    assert.match(succeed("./version", [], bare), /^\d+\.\d+\.\d+/);
  }
});

test("FetchContent builds the library alone", linux, () => {
  for (const part of ["CMakeLists.txt", "cmake", "include", "src", "scenes", "bench"])
    cpSync(join(root, part), join(folder, "repository", part), { recursive: true });
  const git = (...words) =>
    succeed("git", ["-C", "repository", "-c", "user.name=test", "-c", "user.email=test@example.org", ...words]);
  git("init", "--initial-branch=main");
  git("add", ".");
  git("commit", "-m", "A copy");
  const options = [`-DHEARTHGLASS_GIT=${folder}/repository`, `-DCMAKE_PREFIX_PATH=${environment}`];
  succeed("cmake", ["-G", "Ninja", "-S", join(root, "examples"), "-B", "fetched", ...options]);
  assert.doesNotMatch(String(read("fetched/build.ninja")), /bin\/(node|python)|assimp|SDL/);
  succeed("cmake", ["--build", "fetched", "--target", "contacts"]);
  assert.match(succeed("fetched/contacts", [], withAdapter), /height of 0\.60 m/);
});

test("the portable build is small, and runs from anywhere", linux, () => {
  succeed("make", ["-C", root, "portable"]);
  cpSync(join(root, "build/portable"), join(folder, "carried"), { recursive: true });
  const bytes = globSync(join(folder, "carried/**")).reduce((sum, path) => sum + statSync(path).size, 0);
  assert.ok(bytes < 30e6, `${bytes} bytes`);
  assert.ok(!succeed("ldd", ["carried/hearthglass"], bare).includes(root));
  succeed("carried/hearthglass", ["run", "torch", "--frames", "1", "--size", "64x36", "--out", "p.png"], withAdapter);
  assert.ok(exists("p.png"));
});

test("the tutorial's scenes are valid", linux, () => {
  const scenes = [
    ...readFileSync(join(root, "docs/tutorial.md"), "utf8").matchAll(/```jsonc\n(\{[^`]*"version"[^`]*)```/g),
  ];
  assert.ok(scenes.length >= 2);
  for (const [, scene] of scenes)
    succeed(
      join(prefix, "bin/hearthglass"),
      ["run", write("tutorial.json", scene), "--frames", "2", "--quality", "low"],
      bare,
    );
});
