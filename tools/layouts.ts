// WGSL owns the layouts that cross to the GPU. For each struct and constant marked "// @host" in NAME.wgsl, this
// writes its C twin into NAME.gen.h. With --check it writes nothing, and fails if a header is stale.
import { existsSync, globSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { ArrayInfo, StructInfo, TemplateInfo, TypeInfo } from "wgsl_reflect";
import { WgslReflect } from "wgsl_reflect/wgsl_reflect.module.js";

const root = join(import.meta.dirname, "..", "src");
const scalars: Record<string, string> = { f: "float", u: "uint32_t", i: "int32_t" };

const read = (path: string): string => readFileSync(join(root, path), "utf8");
const header = (path: string): string => path.replace(/\.wgsl$/, ".gen.h");
const cName = (name: string): string => `wgsl_${name.replace(/([a-z0-9])([A-Z])/g, "$1_$2").toLowerCase()}`;

/** A file and all that it includes, each once, includes first. */
function closure(path: string, seen = new Set<string>()): string[] {
  if (seen.has(path)) return [];
  seen.add(path);
  const included = [...read(path).matchAll(/^#include "(.+)"/gm)].flatMap((match) => closure(match[1], seen));
  return [...included, path];
}

function marked(path: string, pattern: string): RegExpExecArray[] {
  return [...read(path).matchAll(new RegExp(`^// @host\\n(?://.*\\n)*${pattern}`, "gm"))];
}

const structsOf = (path: string): RegExpExecArray[] => marked(path, "struct (\\w+) \\{[^}]*\\}");
const constantsOf = (path: string): RegExpExecArray[] => marked(path, "const (\\w+)(?:: \\w+)? = ([^;]+);");

/** The C type and the array suffix for a WGSL type. */
function cType(type: TypeInfo): [string, string] {
  if (type.isStruct) return [cName(type.name), ""];
  if (type.isArray) {
    const { format, count, stride } = type as ArrayInfo;
    if (stride !== format.size) throw new Error(`an array of ${format.name} has padding: use a four-wide type`);
    const [element, suffix] = cType(format);
    return [element, `[${count}]${suffix}`];
  }
  const format = (type as TemplateInfo).format?.name;
  if (type.name === "atomic" && format) return [scalars[format[0]], ""];
  if (/^[fui]32$/.test(type.name)) return [scalars[type.name[0]], ""];
  const vector = /^vec(\d)([fui]?)$/.exec(type.name);
  if (vector) {
    const scalar = vector[2] || format?.[0] || "";
    return scalar === "f" ? [`hg_vec${vector[1]}`, ""] : [scalars[scalar], `[${vector[1]}]`];
  }
  if (type.name.startsWith("mat4x4")) return ["hg_mat4", ""];
  if (type.name.startsWith("mat3x3")) return ["hg_vec4", "[3]"];
  throw new Error(`${type.name} has no C twin`);
}

function cStruct(struct: StructInfo): string {
  const name = cName(struct.name);
  const fields: string[] = [];
  const assertions: string[] = [];
  let end = 0;
  const padTo = (offset: number): void => {
    if (offset > end) fields.push(`    uint32_t padding_${end}[${(offset - end) / 4}];`);
  };
  for (const member of struct.members) {
    padTo(member.offset);
    const [type, suffix] = cType(member.type);
    fields.push(`    ${type} ${member.name}${suffix};`);
    assertions.push(`static_assert(offsetof(${name}, ${member.name}) == ${member.offset}, "layout");`);
    end = member.offset + member.size;
  }
  padTo(struct.size);
  assertions.push(`static_assert(sizeof(${name}) == ${struct.size}, "layout");`);
  return [`typedef struct ${name} {`, ...fields, `} ${name};`, ...assertions].join("\n");
}

function generate(path: string): string {
  const files = closure(path);
  const declarations = files.flatMap((file) => [...constantsOf(file), ...structsOf(file)].map((match) => match[0]));
  const structs: StructInfo[] = new WgslReflect(declarations.join("\n")).structs;
  const own = new Set(structsOf(path).map((match) => match[1]));
  const guard = `HG_${header(path).replace(/\W/g, "_").toUpperCase()}`;
  const includes = files.filter((file) => file !== path && read(file).includes("// @host\n"));
  const constants = constantsOf(path).map(
    (match) => `#define WGSL_${match[1]} (${match[2].replace(/\b[A-Z][A-Z0-9_]*\b/g, "WGSL_$&")})`,
  );
  const parts = [
    `/* Generated from ${basename(path)} by \`make generate\`. Do not edit. */\n#ifndef ${guard}\n#define ${guard}`,
    ["hearthglass/base.h", ...includes.map(header)].map((file) => `#include "${file}"`).join("\n"),
    "#include <assert.h>",
    constants.join("\n"),
    ...structs.filter((struct) => own.has(struct.name)).map(cStruct),
    "#endif",
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

for (const path of globSync("**/*.wgsl", { cwd: root }).map((found) => found.replaceAll("\\", "/"))) {
  if (!read(path).includes("// @host\n")) continue;
  try {
    const text = generate(path);
    if (existsSync(join(root, header(path))) && read(header(path)) === text) continue;
    if (process.argv.includes("--check")) throw new Error(`${header(path)} is stale: run \`make generate\``);
    writeFileSync(join(root, header(path)), text);
  } catch (error) {
    console.error(`src/${path}: ${error instanceof Error ? error.message : JSON.stringify(error)}`);
    process.exitCode = 1;
  }
}
