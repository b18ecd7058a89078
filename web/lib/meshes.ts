// Hands meshes, and their animation, to the C side.
import type { Core } from "./core.ts";
import { HearthglassError } from "./errors.ts";
import type { Pointer } from "./exports.ts";
import type { MeshData, Rig } from "./types.ts";

const thirdOf = (numbers: ArrayLike<number>): number => Math.floor(numbers.length / 3);

function sized<Numbers extends ArrayLike<number>>(numbers: Numbers, length: number, what: string): Numbers {
  if (numbers.length === length) return numbers;
  throw new HearthglassError("invalid", `a rig's ${what} must have ${length} numbers, not ${numbers.length}`);
}

function fillRig(core: Core, rig: Pointer, { nodes, parts, clips }: Rig): void {
  for (const { name, parent, matrix } of nodes)
    core.check(core.call("hg_rig_add_node", rig, name, parent, sized(matrix, 16, "matrix")));
  for (const { node, points, triangles, bones } of parts) {
    core.check(core.call("hg_rig_add_part", rig, node, points, thirdOf(points), triangles, thirdOf(triangles)));
    for (const bone of bones) {
      const count = bone.vertices.length;
      const [offset, weights] = [sized(bone.offset, 16, "offset"), sized(bone.weights, count, "weights")];
      core.check(core.call("hg_rig_add_bone", rig, bone.node, offset, bone.vertices, weights, count));
    }
  }
  for (const { name, seconds, tracks } of clips) {
    core.check(core.call("hg_rig_add_clip", rig, name, seconds, 1));
    for (const { node, channel, times, values } of tracks) {
      const count = times.length;
      core.check(core.call("hg_rig_add_track", rig, node, channel, times, sized(values, 4 * count, "values"), count));
    }
  }
}

export function provideMesh(core: Core, name: string, { points, triangles, rig }: MeshData): void {
  core.check(core.call("web_provide_mesh", core.app, name, points, thirdOf(points), triangles, thirdOf(triangles)));
  if (rig) fillRig(core, core.call("web_get_rig", core.app, name), rig);
}
