// Where a headset's eyes are drawn: straight into a WebGPU layer, or by way of WebGL where there is none.
import type { Surface } from "../lib/core.ts";

export interface EyeLayer {
  readonly kind: "webgpu" | "webgl";
  /** Calls `draw` for each view, and hands the result to the headset. */
  present(views: readonly XRView[], draw: (eye: Surface) => void): void;
}

const depthRange = { depthNear: 0.02, depthFar: 200 };

/** visionOS reports a viewport larger than its texture, and crops the picture if any viewport is set. */
function partOf(texture: GPUTexture, { x, y, width, height }: XRViewport): Surface["viewport"] {
  const [across, down] = [Math.min(width, texture.width - x), Math.min(height, texture.height - y)];
  const usable = across > 0 && down > 0 && (across < texture.width || down < texture.height);
  return usable ? { x, y, width: across, height: down } : undefined;
}

// On visionOS the layer's size, the texture's count of layers and `renderState.layers` are all untrue, so none is read.
function gpuLayer(session: XRSession, device: GPUDevice, scaleFactor: number): EyeLayer {
  const binding = new XRGPUBinding(session, device);
  const layer = binding.createProjectionLayer({ colorFormat: binding.getPreferredColorFormat(), scaleFactor });
  // Foveation warps a picture that was not rasterised straight into the layer.
  if (layer.fixedFoveation) layer.fixedFoveation = 0;
  session.updateRenderState({ layers: [layer], ...depthRange });
  return {
    kind: "webgpu",
    present(views, draw) {
      for (const view of views) {
        const image = binding.getViewSubImage(layer, view);
        const { colorTexture: texture } = image;
        const descriptor = image.getViewDescriptor();
        const viewport = partOf(texture, image.viewport);
        draw({
          view: texture.createView(descriptor),
          format: descriptor.format ?? texture.format,
          width: texture.width,
          height: texture.height,
          viewport,
          keep: viewport !== undefined && view !== views[0],
          viewMatrix: view.transform.inverse.matrix,
          projection: view.projectionMatrix,
        });
      }
    },
  };
}

/** WebGL's clip depth runs from -1 to 1 and WebGPU's from 0, so the third row becomes the mean of the last two. */
function withDepthFromZero(projection: Float32Array): Float32Array {
  return projection.map((value, at) => (at % 4 === 2 ? (value + projection[at + 1]) / 2 : value));
}

/** Returns a function that fills the bound framebuffer with a canvas. */
function copier(gl: WebGL2RenderingContext): (source: OffscreenCanvas) => void {
  const vertex = `#version 300 es
    out vec2 place;
    void main() {
      vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
      place = vec2(corner.x, 1.0 - corner.y);
      gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
    }`;
  const fragment = `#version 300 es
    precision highp float;
    uniform sampler2D picture;
    in vec2 place;
    out vec4 color;
    void main() { color = vec4(texture(picture, place).rgb, 1.0); }`;
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ] as const) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS))
    throw new Error(`WebGL refused a shader: ${gl.getProgramInfoLog(program)}`);
  const texture = gl.createTexture();
  const activate = gl.useProgram.bind(gl, program);
  return (source) => {
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, source);
    gl.viewport(0, 0, source.width, source.height);
    activate();
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
}

/** Draws both eyes into one WebGPU canvas, laid out as the WebGL layer is, and copies that across. */
async function glLayer(session: XRSession, device: GPUDevice, framebufferScaleFactor: number): Promise<EyeLayer> {
  const gl = document.createElement("canvas").getContext("webgl2", { xrCompatible: true, antialias: false });
  if (!gl) throw new Error("this headset offers neither WebGPU nor WebGL 2 to WebXR");
  await gl.makeXRCompatible();
  const layer = new XRWebGLLayer(session, gl, { antialias: false, depth: false, framebufferScaleFactor });
  session.updateRenderState({ baseLayer: layer, ...depthRange });
  session.addEventListener("end", () => gl.getExtension("WEBGL_lose_context")?.loseContext());
  const copy = copier(gl);
  const canvas = new OffscreenCanvas(1, 1);
  const context = canvas.getContext("webgpu") as GPUCanvasContext;
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format, alphaMode: "opaque" });
  return {
    kind: "webgl",
    present(views, draw) {
      const { framebufferWidth: width, framebufferHeight: height } = layer;
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      const target = context.getCurrentTexture().createView();
      for (const view of views) {
        const port = layer.getViewport(view);
        if (!port?.width || !port.height) continue;
        draw({
          view: target,
          format,
          width,
          height,
          viewport: { x: port.x, y: height - port.y - port.height, width: port.width, height: port.height },
          keep: view !== views[0],
          viewMatrix: view.transform.inverse.matrix,
          projection: withDepthFromZero(view.projectionMatrix),
        });
      }
      gl.bindFramebuffer(gl.FRAMEBUFFER, layer.framebuffer);
      copy(canvas);
    },
  };
}

/** Some browsers have XRGPUBinding while it is switched off, so only the granted feature is trusted. */
export async function createEyeLayer(session: XRSession, device: GPUDevice, scale: number): Promise<EyeLayer> {
  return session.enabledFeatures?.includes("webgpu")
    ? gpuLayer(session, device, scale)
    : glLayer(session, device, scale);
}
