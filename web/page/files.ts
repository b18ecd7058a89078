// Files that are dropped or chosen: scenes, meshes and skies. One that is broken leaves the running scene untouched.
import type { MeshData } from "../lib/index.ts";
import { button, byId, element, guarded, row, select, sheet, toast } from "./dom.ts";
import { addressOf } from "./gallery.ts";
import { app, keepMesh } from "./shell.ts";
import { keepSky } from "./sky.ts";

const meshFile = /\.(obj|stl|ply|gltf|glb|fbx)$/i;
const skyFile = /\.(hdr|exr)$/i;
const sceneFile = /\.(json|jsonc|txt)$/i;
const largestScene = 64 << 20;
/** Up to this many triangles, a mesh is written into the scene, so that links and saved files carry it. */
const mostInlineTriangles = 20_000;

const roles: Record<string, object> = {
  obstacle: { type: "collider" },
  "rigid body": { type: "body" },
  "soft body": { type: "soft" },
  jelly: { type: "jelly" },
  liquid: { type: "liquid" },
  sand: { type: "mpm", material: "sand" },
  goo: { type: "mpm", material: "goo" },
  burner: { type: "burner" },
};
const animatedRoles = ["obstacle", "burner"];
const units: Record<string, number> = {
  "fit the scene": 0,
  metres: 1,
  centimetres: 0.01,
  millimetres: 0.001,
  inches: 0.0254,
};

function triples(numbers: ArrayLike<number>): number[][] {
  return Array.from({ length: numbers.length / 3 }, (_, at) => [
    numbers[3 * at],
    numbers[3 * at + 1],
    numbers[3 * at + 2],
  ]);
}

function uniqueName(file: string): string {
  const taken = new Set(
    app()
      .query("objects")
      .map(({ name }) => name.toLowerCase()),
  );
  const stem = file.replace(meshFile, "").replace(/[.=]/g, "-");
  let name = stem;
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem}-${copy}`;
  return name;
}

/** Puts the mesh where the camera looks, clear of the floor. A `unit` of zero fits it to the view, and clips count from 1. */
function addMesh(file: string, mesh: MeshData, role: object, unit: number, up: string, clip: number): void {
  const points = triples(mesh.points).map(([x, y, z]) => (up === "z" ? [x, z, -y] : [x, y, z]));
  const extreme = (pick: typeof Math.min) => points.reduce((a, b) => a.map((value, axis) => pick(value, b[axis])));
  const [least, greatest] = [extreme(Math.min), extreme(Math.max)];
  const { position: eye, target, fov } = app().query("view");
  const viewHeight =
    2 * Math.hypot(...eye.map((value, axis) => value - target[axis])) * Math.tan((fov * Math.PI) / 360);
  const scale = unit || (0.3 * viewHeight) / Math.max(...greatest.map((value, axis) => value - least[axis]));
  const middle = least.map((value, axis) => (value + greatest[axis]) / 2);
  const place = target.with(1, Math.max(target[1], 1.05 * scale * (middle[1] - least[1])));

  const centred = () =>
    points.map((point) => point.map((value, axis) => Number(((value - middle[axis]) * scale).toPrecision(6))));
  const geometry =
    !clip && mesh.triangles.length / 3 <= mostInlineTriangles
      ? { shape: { mesh: { points: centred(), triangles: triples(mesh.triangles) } }, position: place }
      : { shape: { mesh: file, unit: scale, up }, position: place.map((value, axis) => value - middle[axis] * scale) };
  const animation = clip ? { animation: { clip: String(clip) } } : {};
  const name = uniqueName(file);
  const scene = app().query("scene");
  app().load(
    { ...scene, objects: [...(scene.objects ?? []), { name, ...role, ...geometry, ...animation }] },
    app().query("status").scene,
  );
  app().command("select", name);
}

function askAboutMesh(file: string, mesh: MeshData): void {
  const role = select(Object.keys(roles), "obstacle");
  const unit = select(Object.keys(units), "fit the scene");
  const up = select(["y", "z"], /\.stl$/i.test(file) ? "z" : "y");
  const clips = mesh.rig?.clips.map(({ name }, index) => name || `clip ${index + 1}`) ?? [];
  const clip = select(["none", ...clips], clips[0] ?? "none");
  role.onchange = () => {
    clip.disabled = !animatedRoles.includes(role.value);
  };
  const add = () => {
    dialog.close();
    addMesh(file, mesh, roles[role.value], units[unit.value], up.value, clip.disabled ? 0 : clip.selectedIndex);
  };
  const dialog = sheet(
    file,
    "",
    element(
      "p",
      { className: "dim" },
      `${(mesh.triangles.length / 3).toLocaleString("en")} triangles. Adding it restarts the scene.`,
    ),
    row("Add as", role),
    row("Units", unit),
    row("Up axis", up),
    clips.length > 0 && row("Animation", clip),
    element("div", { className: "actions" }, button("Add", add, "primary")),
  );
}

async function openFiles(files: File[]): Promise<void> {
  const scene = files.find((file) => sceneFile.test(file.name));
  const sky = files.find((file) => skyFile.test(file.name));
  const models = files.filter((file) => meshFile.test(file.name));
  if (!scene && !sky && !models.length)
    throw new Error(`${files[0].name} is not a scene (JSON), a mesh (OBJ, STL, PLY, glTF, FBX) or a sky (HDR, EXR).`);

  const formats = sky || models.length ? await import("./formats.ts") : null;
  const environment = sky && (await formats?.readEnvironment(sky));
  for (const model of models) {
    const mesh = (await formats?.readMesh(model, files)) as MeshData;
    keepMesh(model.name, mesh);
    if (!scene) askAboutMesh(model.name, mesh);
  }
  if (scene) {
    // One byte past the limit is enough for the loader to refuse it.
    app().load(new Uint8Array(await scene.slice(0, largestScene + 1).arrayBuffer()), scene.name);
    history.pushState(null, "", addressOf(null));
  }
  if (environment) {
    await keepSky(sky.name, environment);
    toast(`The scene is lit by ${sky.name}.`);
  }
}

const open = guarded((files: FileList | null | undefined) => files?.length && openFiles([...files]));

export function chooseFiles(): void {
  const chooser = element("input", { type: "file", multiple: true, onchange: () => open(chooser.files) });
  chooser.click();
}

export function acceptDrops(): void {
  const hint = byId("drop");
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    hint.hidden = false;
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) hint.hidden = true;
  });
  addEventListener("drop", (event) => {
    event.preventDefault();
    hint.hidden = true;
    open(event.dataTransfer?.files);
  });
}
