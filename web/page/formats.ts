// Meshes and skies through three.js's loaders. This module and each loader are fetched only when a file needs them.
import {
  BufferGeometry,
  FloatType,
  Group,
  LoadingManager,
  Mesh,
  type Object3D,
  Quaternion,
  ShapeUtils,
  Vector2,
  Vector3,
} from "three";
import type { Environment, MeshData } from "../lib/index.ts";
import { messageOf } from "./dom.ts";
import { rigOf } from "./rigs.ts";

/** One transparent pixel, in place of every texture: only the shape is wanted. */
const blankImage = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEAAAAALAAAAAABAAEAAAIBAAA=";

const damaged = "it is damaged or cut short; copy or export it again";

/** A model may refer only to the files that came with it, never to an address. */
function managerFor(files: Map<string, string>): LoadingManager {
  return new LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    const name = decodeURIComponent(url.split(/[\\/]/).at(-1) ?? "");
    const found = files.get(name.toLowerCase());
    if (!found && /\.bin$/i.test(name)) throw new Error(`it needs ${name}: drop the two together`);
    return found ?? blankImage;
  });
}

/** The loader misreads binary data after a header whose last line alone ends in CR LF. */
function mendPlyHeader(bytes: ArrayBuffer): ArrayBuffer {
  const start = new TextDecoder("latin1").decode(bytes.slice(0, 65536));
  const end = start.indexOf("end_header\r\n");
  if (end < 0 || start.startsWith("ply\r")) return bytes;
  const at = end + "end_header".length;
  return new Uint8Array(bytes.slice(0)).copyWithin(at, at + 1).buffer.slice(0, -1);
}

/** The loader takes a text file that stops early for a smaller model. */
function checkWholePly(bytes: ArrayBuffer): void {
  const [header] = new TextDecoder("latin1").decode(bytes.slice(0, 65536)).split("end_header");
  if (!header.includes("format ascii")) return;
  const records = [...header.matchAll(/^element \S+ (\d+)/gm)].reduce((sum, [, count]) => sum + Number(count), 0);
  const body = new TextDecoder("latin1").decode(bytes.slice(header.length + "end_header".length));
  if (body.trim().split("\n").length < records) throw new Error(damaged);
}

/** Triples of indices into a flat polygon's corners, wound as it is. */
function triangulate(corners: Vector3[]): number[][] {
  const normal = new Vector3();
  for (const [at, corner] of corners.entries()) normal.add(corner.clone().cross(corners[(at + 1) % corners.length]));
  const toPlane = new Quaternion().setFromUnitVectors(normal.normalize(), new Vector3(0, 0, 1));
  const flat = corners.map((corner) => corner.clone().applyQuaternion(toPlane)).map(({ x, y }) => new Vector2(x, y));
  return ShapeUtils.triangulateShape(flat, []).map((triple) =>
    ShapeUtils.isClockWise(triple.map((corner) => flat[corner])) ? triple.toReversed() : triple,
  );
}

/** The loader makes a fan of each polygon, which fills in the hollows of a concave one. */
function triangulateObj(text: string): string {
  const points: Vector3[] = [];
  return text.replace(/^[ \t]*([vf])[ \t]+([^#\r\n]*)/gm, (line, kind: string, rest: string) => {
    const words = rest.trim().split(/\s+/);
    if (kind === "v") points.push(new Vector3(...words.slice(0, 3).map(Number)));
    if (kind === "v" || words.length <= 3) return line;
    const corners = words
      .map((word) => Number.parseInt(word, 10))
      .map((index) => points.at(index > 0 ? index - 1 : index));
    if (corners.includes(undefined)) return line;
    const triples = triangulate(corners as Vector3[]);
    return triples.map((triple) => `f ${triple.map((corner) => words[corner]).join(" ")}`).join("\n");
  });
}

async function parse(file: File, manager: LoadingManager): Promise<Object3D | BufferGeometry> {
  const bytes = await file.arrayBuffer();
  switch (file.name.split(".").at(-1)?.toLowerCase()) {
    case "obj":
      return new (await import("three/addons/loaders/OBJLoader.js")).OBJLoader().parse(
        triangulateObj(await file.text()),
      );
    case "stl":
      return new (await import("three/addons/loaders/STLLoader.js")).STLLoader().parse(bytes);
    case "ply":
      checkWholePly(bytes);
      return new (await import("three/addons/loaders/PLYLoader.js")).PLYLoader().parse(mendPlyHeader(bytes));
    case "fbx": {
      const model = new (await import("three/addons/loaders/FBXLoader.js")).FBXLoader(manager).parse(bytes, "");
      // The file gives its unit in centimetres.
      const root = new Group().add(model);
      root.scale.setScalar((model.userData.unitScaleFactor ?? 1) / 100);
      return Object.assign(root, { animations: model.animations });
    }
    default: {
      const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
      const { scene, animations } = await new GLTFLoader(manager).parseAsync(bytes, "");
      return Object.assign(scene, { animations });
    }
  }
}

/** Every part, posed and joined, with points at the same place made one. */
function flatten(root: Object3D): MeshData {
  const points: number[] = [];
  const triangles: number[] = [];
  const known = new Map<string, number>();
  const point = new Vector3();
  root.updateMatrixWorld(true);
  root.traverse((part) => {
    if (!(part instanceof Mesh) || !part.geometry.attributes.position) return;
    const { index, attributes } = part.geometry as BufferGeometry;
    const numbers = Array.from({ length: attributes.position.count }, (_, vertex) => {
      const place = part.getVertexPosition(vertex, point).applyMatrix4(part.matrixWorld).toArray();
      const key = place.join();
      if (!known.has(key)) known.set(key, points.push(...place) / 3 - 1);
      return known.get(key) as number;
    });
    const corners = index ? Array.from(index.array, (vertex) => numbers[vertex]) : numbers;
    const mirrored = part.matrixWorld.determinant() < 0 ? 1 : 0;
    for (let at = 0; at + 2 < corners.length; at += 3)
      triangles.push(corners[at], corners[at + 1 + mirrored], corners[at + 2 - mirrored]);
  });
  if (!triangles.length) throw new Error("it has no triangles; export it again, whole and with its faces");
  if (!points.every(Number.isFinite) || !triangles.every(Number.isInteger)) throw new Error(damaged);
  return { points: new Float32Array(points), triangles: new Uint32Array(triangles) };
}

export async function readMesh(file: File, companions: File[]): Promise<MeshData> {
  const urls = new Map(companions.map((other) => [other.name.toLowerCase(), URL.createObjectURL(other)]));
  try {
    const parsed = await parse(file, managerFor(urls));
    const root = parsed instanceof BufferGeometry ? new Mesh(parsed) : parsed;
    const mesh = flatten(root);
    return root.animations.length ? { ...mesh, rig: rigOf(root, root.animations) } : mesh;
  } catch (cause) {
    // Reading past the end of the data is how the loaders meet a binary file that is cut short.
    const reason = cause instanceof RangeError ? damaged : messageOf(cause);
    throw new Error(`${file.name} cannot be read as a mesh: ${reason}`, { cause });
  } finally {
    for (const url of urls.values()) URL.revokeObjectURL(url);
  }
}

export async function readEnvironment(file: File): Promise<Environment> {
  const exr = /\.exr$/i.test(file.name);
  const loader = exr
    ? new (await import("three/addons/loaders/EXRLoader.js")).EXRLoader()
    : new (await import("three/addons/loaders/HDRLoader.js")).HDRLoader();
  try {
    const { data, width, height } = loader.setDataType(FloatType).parse(await file.arrayBuffer());
    if (!(data instanceof Float32Array) || !width || !height) throw new Error("it holds no picture");
    const stride = data.length / height;
    const pixels = new Float32Array(data.length);
    // The EXR loader gives the bottom row first.
    for (let y = 0; y < height; y++)
      pixels.set(data.subarray(y * stride, (y + 1) * stride), (exr ? height - 1 - y : y) * stride);
    return { pixels, width, height };
  } catch (cause) {
    throw new Error(`${file.name} cannot be read as a sky: ${messageOf(cause)}`, { cause });
  }
}
