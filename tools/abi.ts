// Lists the public interface as a program sees it: exported symbols, the offset and size of each struct's fields, and
// the value of each enumerator. Every line of tests/project/abi.txt must stay in this list for ever.
import { execFileSync } from "node:child_process";
import { globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const run = (command: string, ...words: string[]): string => execFileSync(command, words, { encoding: "utf8" });

const headers = globSync(join(root, "include/hearthglass/*.h"))
  .sort()
  .map((path) => readFileSync(path, "utf8").replace(/\/\*[\s\S]*?\*\//g, ""))
  .join("\n");

const statements: string[] = [];
for (const [, name, body] of headers.matchAll(/typedef struct (\w+) \{([^}]*)\}/g))
  for (const [, field] of body.replace(/\[[^\]]*\]/g, "").matchAll(/(\w+)\s*[,;]/g))
    if (field !== "reserved")
      statements.push(
        `printf("field ${name}.${field} %zu %zu\\n", offsetof(${name}, ${field}), sizeof(((${name} *)0)->${field}));`,
      );
for (const [, body] of headers.matchAll(/enum (?:\w+ )?\{([^}]*)\}/g))
  for (const [, name] of body.matchAll(/(?:^|,)\s*(HG_\w+)/g))
    statements.push(`printf("value ${name} %d\\n", (int)${name});`);

const folder = mkdtempSync(join(tmpdir(), "hearthglass-abi-"));
const source = `#include <hearthglass/hearthglass.h>\n#include <stdio.h>\nint main(void) {\n${statements.join("\n")}\n}\n`;
writeFileSync(join(folder, "abi.c"), source);
run("cc", "-I", join(root, "include"), "-o", join(folder, "abi"), join(folder, "abi.c"));
const layout = run(join(folder, "abi"));
rmSync(folder, { recursive: true });

const library = process.argv[2] ?? join(root, "build/libhearthglass.so");
const symbols = [...run("nm", "-D", "--defined-only", library).matchAll(/ [TDBRW] (\S+)/g)].map(
  (match) => `symbol ${match[1]}\n`,
);
process.stdout.write(symbols.sort().join("") + layout);
