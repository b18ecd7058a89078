// A spinning cube with none of the engine in it. If this fails in a headset, the fault is the browser's or the layer's.
import type { Surface } from "../lib/core.ts";
import { requestDevice } from "../lib/device.ts";
import { beginVisit, isVrPresent } from "./visit.ts";

const shader = `
  struct Eye { view: mat4x4f, projection: mat4x4f, time: f32, height: f32 }
  struct Corner { @builtin(position) clip: vec4f, @location(0) color: vec3f }
  @group(0) @binding(0) var<uniform> eye: Eye;

  // The three masks hold x, y and z of a strip of 14 corners that covers a cube.
  @vertex fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let unit = vec3f((vec3u(0x287a, 0x02af, 0x31e3) >> vec3u(index)) & vec3u(1));
    let p = (unit - 0.5) * 0.25;
    let turned = vec3f(p.x * cos(eye.time) + p.z * sin(eye.time), p.y, p.z * cos(eye.time) - p.x * sin(eye.time));
    return Corner(eye.projection * eye.view * vec4f(turned + vec3f(0, eye.height, -0.8), 1), unit);
  }

  @fragment fn shade(corner: Corner) -> @location(0) vec4f { return vec4f(corner.color, 1); }`;

const log = document.querySelector("pre") as HTMLPreElement;
const enter = document.querySelector("button") as HTMLButtonElement;
const say = (line: unknown): void => log.append(`${line}\n`);

function cubeDrawer(device: GPUDevice): (eye: Surface, time: number, height: number) => void {
  const module = device.createShaderModule({ code: shader });
  const uniform = 0x40;
  const copyDestination = 0x8;
  const buffer = device.createBuffer({ size: 144, usage: uniform | copyDestination });
  let pipeline: GPURenderPipeline | undefined;
  return (eye, time, height) => {
    pipeline ??= device.createRenderPipeline({
      layout: "auto",
      vertex: { module },
      fragment: { module, targets: [{ format: eye.format }] },
      primitive: { topology: "triangle-strip", cullMode: "back" },
    });
    device.queue.writeBuffer(
      buffer,
      0,
      new Float32Array([...Array.from(eye.viewMatrix), ...Array.from(eye.projection), time, height]),
    );
    const encoder = device.createCommandEncoder();
    const loadOp = eye.keep ? "load" : "clear";
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: eye.view, loadOp, storeOp: "store", clearValue: [0.1, 0.1, 0.1, 1] }],
    });
    if (eye.viewport) pass.setViewport(eye.viewport.x, eye.viewport.y, eye.viewport.width, eye.viewport.height, 0, 1);
    pass.setPipeline(pipeline);
    pass.setBindGroup(
      0,
      device.createBindGroup({
        layout: pipeline.getBindGroupLayout(0),
        entries: [{ binding: 0, resource: { buffer } }],
      }),
    );
    pass.draw(14);
    pass.end();
    device.queue.submit([encoder.finish()]);
  };
}

async function visit(device: GPUDevice): Promise<void> {
  const { session, layer, space, hasFloor } = await beginVisit(device, 1);
  const drawCube = cubeDrawer(device);
  say(`Layer: ${layer.kind}. Granted: ${session.enabledFeatures?.join(", ")}`);
  let frames = 0;
  const onFrame = (time: number, frame: XRFrame): void => {
    session.requestAnimationFrame(onFrame);
    const pose = frame.getViewerPose(space);
    if (!pose) return;
    layer.present(pose.views, (eye) => {
      if (!frames)
        say(`Eye: ${eye.width} × ${eye.height} ${eye.format}, viewport ${JSON.stringify(eye.viewport ?? "unset")}`);
      drawCube(eye, time / 1000, hasFloor ? 1.3 : -0.3);
    });
    if (Number.isInteger(Math.log10(++frames))) say(`Frames drawn: ${frames}`);
  };
  session.requestAnimationFrame(onFrame);
  session.addEventListener("selectend", () => session.end());
  session.addEventListener("end", () => say(`Ended after ${frames} frames.`));
}

async function start(): Promise<void> {
  const present = await isVrPresent();
  say(
    `Secure context: ${isSecureContext}\nImmersive VR: ${present}\nXRGPUBinding: ${typeof XRGPUBinding !== "undefined"}`,
  );
  const device = await requestDevice({ defaultLimits: true });
  device.addEventListener("uncapturederror", (event) => say(`GPU error: ${event.error.message}`));
  device.lost.then((info) => say(`Device lost: ${info.message}`));
  say(`WebGPU: ${device.adapterInfo.vendor} ${device.adapterInfo.architecture}`);
  enter.disabled = !present;
  enter.onclick = () => visit(device).catch(say);
}

addEventListener("error", (event) => say(event.message));
start().catch(say);
