// PNG from plain bytes. A canvas would multiply them by alpha, and so spoil a sheet whose alpha is not opacity.
const signature = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
const rgba = 6;

const remainders = Uint32Array.from({ length: 256 }, (_, byte) => {
  let value = byte;
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

function chunk(type: string, data: Uint8Array): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(12 + data.length);
  bytes.set(new TextEncoder().encode(type), 4);
  bytes.set(data, 8);
  const checksum = bytes.subarray(4, -4).reduce((sum, byte) => remainders[(sum ^ byte) & 255] ^ (sum >>> 8), -1);
  const words = new DataView(bytes.buffer);
  words.setUint32(0, data.length);
  words.setInt32(bytes.length - 4, ~checksum);
  return bytes;
}

/** Takes four bytes a pixel, top row first, and has copied them by the time that it returns. */
export async function encodePng(pixels: Uint8Array, width: number): Promise<Uint8Array<ArrayBuffer>> {
  const [stride, height] = [4 * width, pixels.length / 4 / width];
  // Each row starts with its filter, which is none.
  const rows = new Uint8Array((stride + 1) * height);
  for (let y = 0; y < height; y++) rows.set(pixels.subarray(y * stride, (y + 1) * stride), y * (stride + 1) + 1);
  const header = Uint8Array.of(0, 0, width >> 8, width, 0, 0, height >> 8, height, 8, rgba, 0, 0, 0);
  const packed = await new Response(
    new Blob([rows]).stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const chunks = [chunk("IHDR", header), chunk("IDAT", new Uint8Array(packed)), chunk("IEND", new Uint8Array())];
  return new Uint8Array(await new Blob([Uint8Array.from(signature), ...chunks]).arrayBuffer());
}
