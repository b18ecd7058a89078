// The animation of a model that three.js has read, in the form that the library takes.
import {
  type AnimationClip,
  InterpolateLinear,
  type KeyframeTrack,
  Mesh,
  type Object3D,
  PropertyBinding,
  SkinnedMesh,
} from "three";
import type { Rig, RigBone, RigClip, RigPart, RigTrack } from "../lib/index.ts";

const properties = ["position", "quaternion", "scale"] as const;
const samplesASecond = 120;

function bonesOf(mesh: SkinnedMesh, nodes: Object3D[]): RigBone[] {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  const lists = mesh.skeleton.bones.map(() => ({ vertices: [] as number[], weights: [] as number[] }));
  for (let vertex = 0; vertex < skinWeight.count; vertex++)
    for (let slot = 0; slot < skinWeight.itemSize; slot++) {
      const [list, weight] = [lists[skinIndex.getComponent(vertex, slot)], skinWeight.getComponent(vertex, slot)];
      if (!list || !(weight > 0)) continue;
      list.vertices.push(vertex);
      list.weights.push(weight);
    }
  const bones = lists.map(({ vertices, weights }, bone) => ({
    node: nodes.indexOf(mesh.skeleton.bones[bone]),
    offset: Float32Array.from(mesh.skeleton.boneInverses[bone].clone().multiply(mesh.bindMatrix).elements),
    vertices: Uint32Array.from(vertices),
    weights: Float32Array.from(weights),
  }));
  return bones.filter(({ node }) => node >= 0);
}

function partOf(mesh: Mesh, nodes: Object3D[]): RigPart {
  const { position } = mesh.geometry.attributes;
  const corners = mesh.geometry.index?.array ?? Array(position.count).keys();
  return {
    node: nodes.indexOf(mesh),
    points: Float32Array.from({ length: 3 * position.count }, (_, at) =>
      position.getComponent(Math.floor(at / 3), at % 3),
    ),
    triangles: Uint32Array.from(corners),
    bones: mesh instanceof SkinnedMesh ? bonesOf(mesh, nodes) : [],
  };
}

/** Steps and splines are sampled finely, since the library joins keys by straight lines. */
function keysOf(track: KeyframeTrack): Pick<RigTrack, "times" | "values"> {
  const count = Math.ceil((track.times.at(-1) ?? 0) * samplesASecond) + 1;
  const times =
    track.getInterpolation() === InterpolateLinear
      ? Float64Array.from(track.times)
      : Float64Array.from({ length: count }, (_, sample) => sample / samplesASecond);
  const curve = (track as unknown as { createInterpolant(): { evaluate(time: number): number[] } }).createInterpolant();
  const values = new Float32Array(4 * times.length);
  for (const [key, time] of times.entries()) values.set(curve.evaluate(time), 4 * key);
  return { times, values };
}

/** What a clip leaves alone of a node that it moves keeps its resting value. */
function clipOf(clip: AnimationClip, root: Object3D, nodes: Object3D[]): RigClip {
  const moved = new Map<Object3D, Map<string, KeyframeTrack>>();
  for (const track of clip.tracks) {
    const { nodeName, propertyName } = PropertyBinding.parseTrackName(track.name);
    const node = PropertyBinding.findNode(root, nodeName) as Object3D | null;
    if (node) moved.set(node, (moved.get(node) ?? new Map()).set(propertyName, track));
  }
  const tracks = [...moved].flatMap(([node, own]) =>
    properties.map((property, channel) => {
      const track = own.get(property);
      const resting = { times: Float64Array.of(0), values: Float32Array.from([...node[property], 0].slice(0, 4)) };
      return { node: nodes.indexOf(node), channel, ...(track ? keysOf(track) : resting) };
    }),
  );
  return { name: clip.name, seconds: clip.duration, tracks };
}

export function rigOf(root: Object3D, clips: AnimationClip[]): Rig {
  const nodes: Object3D[] = [];
  root.traverse((node) => nodes.push(node));
  return {
    nodes: nodes.map((node) => ({
      name: node.userData.name ?? node.userData.originalName ?? node.name,
      parent: node.parent ? nodes.indexOf(node.parent) : -1,
      matrix: Float32Array.from(node.matrix.elements),
    })),
    parts: nodes
      .filter((node): node is Mesh => node instanceof Mesh && Boolean(node.geometry.attributes.position))
      .map((mesh) => partOf(mesh, nodes)),
    clips: clips.map((clip) => clipOf(clip, root, nodes)),
  };
}
