// The answers of the sandbox, whose keys are those of its JSON.

export const tiers = ["low", "medium", "high", "ultra"] as const;
export type Tier = (typeof tiers)[number];
export type Vector = [x: number, y: number, z: number];

/** A built-in scene's name; or a scene file as text, as bytes or parsed. */
export type SceneSource = string | Uint8Array | { version: number; [key: string]: unknown };

export interface MeshData {
  /** x, y and z of each. */
  points: Float32Array;
  /** Three points each, anticlockwise from outside. */
  triangles: Uint32Array;
  /** Without one, the mesh keeps still whatever `animation.clip` says. */
  rig?: Rig;
}

/** An animated model. Matrices are 16 numbers, column-major, and nodes are named by their index. */
export interface Rig {
  /** A parent comes before its children, and a root's is -1. The matrix leads to the parent's frame. */
  nodes: { name: string; parent: number; matrix: Float32Array }[];
  parts: RigPart[];
  clips: RigClip[];
}

/** A mesh that rides on its node, or is skinned to its bones if it has any. */
export interface RigPart {
  node: number;
  points: Float32Array;
  triangles: Uint32Array;
  bones: RigBone[];
}

export interface RigBone {
  node: number;
  /** From the mesh's frame to the node's. */
  offset: Float32Array;
  vertices: Uint32Array;
  weights: Float32Array;
}

export interface RigClip {
  name: string;
  seconds: number;
  /** A node that has any takes its whole pose from them. */
  tracks: RigTrack[];
}

export interface RigTrack {
  node: number;
  /** 0 for position, 1 for rotation as a quaternion, 2 for scale. */
  channel: number;
  times: Float64Array;
  /** Four numbers for each time. */
  values: Float32Array;
}

/** An equirectangular map of linear light, top row first, with three or four channels. */
export interface Environment {
  pixels: Float32Array;
  width: number;
  height: number;
}

export interface Status {
  scene: string;
  title: string;
  exhibit: string;
  description: string;
  /** Changes when another world is loaded. */
  generation: number;
  /** Changes when parameters or objects do. */
  revision: number;
  time: number;
  tick: number;
  paused: boolean;
  asleep: boolean;
  speed: number;
  /** Simulated seconds in a real one. */
  pace: number;
  frame_ms: number;
  quality: Tier;
  automatic: boolean;
  resolution: number;
  tool: string;
  gizmo: string;
  camera: string;
  cursor: string;
  selection: string | null;
  character: string | null;
  muted: boolean;
  hand: boolean;
  profile: boolean;
  debug_view: string;
  skip: string;
  immersive: boolean;
  counts: { name: string; count: number }[];
  bytes: number;
  warnings: string[];
  notice: string | null;
  error: string | null;
}

export interface ObjectStats {
  position: Vector;
  velocity: Vector;
  min: Vector;
  max: Vector;
  count: number;
  volume: number;
}

export interface Stats {
  frame: number;
  time: number;
  objects: Record<string, ObjectStats>;
  probes: Record<string, number | Vector>;
  fire: { heat_release: number; max_temperature: number };
  faults: { non_finite: number; overflow: number };
  [solver: string]: unknown;
}

export interface Probe {
  time: number;
  fields: { name: string; min: number; max: number; non_finite: number }[];
  stats: Stats;
}

export interface PassTime {
  name: string;
  ms: number;
  calls: number;
}

export interface GalleryEntry {
  name: string;
  title: string;
  exhibit: string;
  description: string;
}

export type ParamValue = boolean | number | string | number[] | number[][];

export interface Param {
  name: string;
  label: string;
  kind: string;
  unit: string;
  group: string;
  help: string;
  min: number;
  max: number;
  value: ParamValue;
  default: ParamValue;
  choices: string[];
  live: boolean;
  logarithmic: boolean;
  advanced: boolean;
  keyed: boolean;
}

/** What each question of hg_sandbox_query answers. */
export interface Answers {
  status: Status;
  gallery: GalleryEntry[];
  objects: { name: string; type: string; section: boolean }[];
  panel: { name: string; type: string; help: string; params: Param[] };
  help: { group: string; input: string; action: string }[];
  probe: Probe | null;
  profile: PassTime[];
  errors: string[];
  scene: { version: number; objects?: Record<string, unknown>[]; [key: string]: unknown };
  link: string;
  view: { position: Vector; target: Vector; fov: number; xr: Record<string, unknown> | null };
  /** Where a pointer finds an object; in a headset, its place in the room. */
  locate: number[];
}
