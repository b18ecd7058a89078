// Small scenes that the tests share.
export const red = { color: [0.8, 0, 0], emission: [0.6, 0, 0], roughness: 1 };
export const plainStage = { stage: "studio", floor: "plain", shadows: false, occlusion: false, bloom: 0 };

/** A red obstacle in the middle of the picture. */
export const still = {
  version: 1,
  about: { title: "Still life" },
  render: plainStage,
  camera: { position: [0, 0.5, 1.5], target: [0, 0.3, 0] },
  objects: [{ name: "ball", type: "collider", shape: { sphere: 0.15 }, position: [0, 0.3, 0], look: red }],
};

/** A red crate at rest. */
export const crate = {
  ...still,
  objects: [{ name: "crate", type: "body", shape: { box: 0.3 }, position: [0, 0.15, 0], density: 100, look: red }],
};

const block = { name: "stuff", shape: { box: 0.2 }, position: [0, 0.1, 0] };
const tank = {
  cell: 0.04,
  bounds: [
    [-0.32, 0, -0.16],
    [0.32, 0.4, 0.16],
  ],
};

/** One small lump of each solver's material, named "stuff". */
export const lumps = {
  fire: {
    version: 1,
    fire: {
      cell: 0.04,
      bounds: [
        [-0.32, 0, -0.32],
        [0.32, 0.64, 0.32],
      ],
    },
    objects: [{ name: "stuff", type: "burner", shape: { sphere: 0.06 }, position: [0, 0.08, 0], power: 5000 }],
    probes: [{ name: "wind", field: "velocity", position: [0, 0.3, 0] }],
  },
  mpm: { version: 1, mpm: tank, objects: [{ ...block, type: "mpm", material: "sand" }] },
  bodies: { version: 1, objects: [{ ...block, type: "body", density: 200 }] },
  liquid: { version: 1, liquid: tank, objects: [{ ...block, type: "liquid" }] },
  jelly: { version: 1, objects: [{ ...block, type: "jelly", shape: { box: 0.06 }, position: [0, 0.03, 0] }] },
};
