// Small animated models, written as glTF with their data inside.
const shapes = { 1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4" };

/** `describe` is given a function that stores rows of numbers, and returns the index of their accessor. */
function gltf(describe) {
  const [accessors, bufferViews, chunks] = [[], [], []];
  const store = (rows, Type = Float32Array) => {
    const bytes = Buffer.from(Type.from(rows.flat()).buffer);
    const extreme = (pick) => rows[0].map((_, column) => pick(...rows.map((row) => Math.fround(row[column]))));
    bufferViews.push({ buffer: 0, byteOffset: Buffer.concat(chunks).length, byteLength: bytes.length });
    chunks.push(bytes);
    const [min, max, type] = [extreme(Math.min), extreme(Math.max), shapes[rows[0].length]];
    const componentType = Type === Float32Array ? 5126 : 5123;
    return accessors.push({ bufferView: accessors.length, componentType, count: rows.length, type, min, max }) - 1;
  };
  const parts = describe(store);
  const data = Buffer.concat(chunks);
  const buffers = [{ byteLength: data.length, uri: `data:application/octet-stream;base64,${data.toString("base64")}` }];
  return JSON.stringify({ asset: { version: "2.0" }, scene: 0, ...parts, accessors, bufferViews, buffers });
}

/** The corners of the triangles of an outline of [radius, height] points, turned about y in four sides. */
function squareLathe(outline) {
  const around = [
    [1, 1],
    [1, -1],
    [-1, -1],
    [-1, 1],
  ];
  const at = (ring, side) => {
    const [[radius, y], [x, z]] = [outline[ring], around[side % 4]];
    return [radius * x, y, radius * z];
  };
  return outline.slice(1).flatMap((_, ring) =>
    around.flatMap((_, side) => {
      const [a, b, c, d] = [at(ring, side), at(ring, side + 1), at(ring + 1, side + 1), at(ring + 1, side)];
      return [...(outline[ring][0] ? [a, b, c] : []), ...(outline[ring + 1][0] ? [a, c, d] : [])];
    }),
  );
}

const lifted = (y) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1];

/**
 * One skin of 0.0825 m³: a stem on a bone that keeps still, under a square cup whose floor is at a height of 0.6. The
 * clip "Lift" raises the cup by 0.2 in a second, and "Tip" turns it by 90° about z, around a height of 0.5.
 */
export const goblet = gltf((store) => {
  const outline = [0, 0, 0.1, 0, 0.1, 0.25, 0.1, 0.45, 0.1, 0.5, 0.25, 0.5, 0.25, 0.8, 0.125, 0.8, 0.125, 0.6, 0, 0.6];
  const points = squareLathe(outline.flatMap((value, at) => (at % 2 ? [] : [[value, outline[at + 1]]])));
  const attributes = {
    POSITION: store(points),
    JOINTS_0: store(
      points.map(([, y]) => [y > 0.4 ? 1 : 0, 0, 0, 0]),
      Uint16Array,
    ),
    WEIGHTS_0: store(points.map(() => [1, 0, 0, 0])),
  };
  const input = store([[0], [1]]);
  const clip = (name, path, from, to) => ({
    name,
    samplers: [{ input, output: store([from, to]) }],
    channels: [{ sampler: 0, target: { node: 2, path } }],
  });
  return {
    scenes: [{ nodes: [0, 1] }],
    nodes: [
      { name: "goblet", mesh: 0, skin: 0 },
      { name: "stem", children: [2] },
      { name: "cup", translation: [0, 0.5, 0] },
    ],
    meshes: [{ primitives: [{ attributes }] }],
    skins: [{ joints: [1, 2], inverseBindMatrices: store([lifted(0), lifted(-0.5)]) }],
    animations: [
      clip("Lift", "translation", [0, 0.5, 0], [0, 0.7, 0]),
      clip("Tip", "rotation", [0, 0, 0, 1], [0, 0, Math.SQRT1_2, Math.SQRT1_2]),
    ],
  };
});

/** A cube that goes from x = 0 to 1 in half a second and stays there. Each clip is named for its interpolation. */
export const slider = gltf((store) => {
  const input = store([[0], [0.5], [1]]);
  const [zero, one] = [
    [0, 0, 0],
    [1, 0, 0],
  ];
  const keys = { LINEAR: [zero, one, one], STEP: [zero, one, one] };
  // A spline's key is the slope before it, its value, and the slope after it.
  keys.CUBICSPLINE = [zero, zero, [4, 0, 0], zero, one, zero, zero, one, zero];
  const outline = [
    [0, -0.1],
    [0.1, -0.1],
    [0.1, 0.1],
    [0, 0.1],
  ];
  return {
    scenes: [{ nodes: [0] }],
    nodes: [{ name: "cube", mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: store(squareLathe(outline)) } }] }],
    animations: Object.entries(keys).map(([name, values]) => ({
      name,
      samplers: [{ input, interpolation: name, output: store(values) }],
      channels: [{ sampler: 0, target: { node: 0, path: "translation" } }],
    })),
  };
});

/** Where the slider is after a quarter of a second. */
export const sliderAtAQuarter = { LINEAR: 0.5, STEP: 0, CUBICSPLINE: 0.75 };
