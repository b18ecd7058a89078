// The skinned hands of the WebXR input profiles (MIT), served with the page and fetched only when hands are shown.
import left from "@webxr-input-profiles/assets/dist/profiles/generic-hand/left.glb?url";
import right from "@webxr-input-profiles/assets/dist/profiles/generic-hand/right.glb?url";
import type { BufferAttribute, InterleavedBufferAttribute, SkinnedMesh } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { Core } from "../lib/core.ts";

const fingerJoints = ["metacarpal", "phalanx-proximal", "phalanx-intermediate", "phalanx-distal", "tip"];
/** In the order of WebXR. */
const jointNames = [
  "wrist",
  ...fingerJoints.filter((joint) => joint !== "phalanx-intermediate").map((joint) => `thumb-${joint}`),
  ...["index", "middle", "ring", "pinky"].flatMap((finger) => fingerJoints.map((joint) => `${finger}-finger-${joint}`)),
];

function numbers(attribute: BufferAttribute | InterleavedBufferAttribute): number[] {
  const { count, itemSize } = attribute;
  return Array.from({ length: count * itemSize }, (_, at) =>
    attribute.getComponent(Math.floor(at / itemSize), at % itemSize),
  );
}

async function provideHand(core: Core, side: number, url: string): Promise<void> {
  const { scene } = await new GLTFLoader().loadAsync(url);
  const { geometry, skeleton } = scene.getObjectByProperty("isSkinnedMesh", true) as SkinnedMesh;
  const bones = skeleton.bones.map((bone) => bone.name);
  const { position, skinIndex, skinWeight } = geometry.attributes;
  const joints = Uint32Array.from(numbers(skinIndex), (bone) => jointNames.indexOf(bones[bone]));
  const binds = Float32Array.from(jointNames.flatMap((name) => skeleton.boneInverses[bones.indexOf(name)].elements));
  const indices = Uint32Array.from(geometry.index?.array ?? []);
  const [points, weights] = [Float32Array.from(numbers(position)), Float32Array.from(numbers(skinWeight))];
  core.check(
    core.call(
      "hg_sandbox_set_hand_mesh",
      core.sandbox,
      side,
      points,
      joints,
      weights,
      position.count,
      indices,
      indices.length / 3,
      binds,
    ),
  );
}

export async function provideHands(core: Core): Promise<void> {
  await Promise.all([left, right].map((url, side) => provideHand(core, side, url)));
}
