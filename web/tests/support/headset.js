// An emulated headset for tests: iwer, plus the WebGPU binding and the transient pointers that it lacks. Frames come
// only when a test asks for them, each exactly 1/60 s after the last, so nothing depends on the machine's speed.
(() => {
  const { XRDevice, metaQuest3, P_DEVICE, P_SESSION, P_SPACE, P_VIEW } = IWER;
  const device = new XRDevice({ ...metaQuest3, supportedFeatures: [...metaQuest3.supportedFeatures, "webgpu"] });
  device.installRuntime({ forceInstall: true });
  device.stereoEnabled = true;
  device.fovy = 0.9;

  const eyeSize = 96;
  const usual = { webgpu: true, visionOS: false, request: null, headLost: false };
  const transients = [];
  let session = null;
  let eyes = null;
  let drawing = true;

  const realNow = performance.now.bind(performance);
  let [frozen, lag] = [null, 0];
  performance.now = () => frozen ?? realNow() - lag;

  const requestSession = navigator.xr.requestSession.bind(navigator.xr);
  navigator.xr.requestSession = async (mode, { optionalFeatures }) => {
    headset.requested = optionalFeatures;
    await headset.request?.();
    const granted = optionalFeatures.filter((feature) => feature !== "webgpu" || headset.webgpu);
    session = await requestSession(mode, { optionalFeatures: granted });
    cancelAnimationFrame(session[P_SESSION].deviceFrameHandle);
    frozen = performance.now();
    session.addEventListener("end", () => {
      lag = realNow() - frozen;
      session = frozen = null;
      transients.length = 0;
    });
    return session;
  };

  // iwer sends no frames without a WebGL layer, and makes its canvas as large as the window.
  const { updateRenderState } = XRSession.prototype;
  XRSession.prototype.updateRenderState = function ({ layers, ...state }) {
    const baseLayer = state.baseLayer ?? new XRWebGLLayer(this, document.createElement("canvas").getContext("webgl2"));
    updateRenderState.call(this, { ...state, baseLayer });
  };
  device[P_DEVICE].onBaseLayerSet = (layer) =>
    Object.assign(layer.context.canvas, { width: 2 * eyeSize, height: eyeSize });
  device[P_DEVICE].onSessionEnd = () => {};

  // Real frusta lean outwards, and in a WebGPU session their depth starts from zero.
  Object.defineProperty(XRView.prototype, "projectionMatrix", {
    get() {
      const matrix = Float32Array.from(this[P_VIEW].projectionMatrix);
      matrix[8] = this.eye === "left" ? -headset.skew : headset.skew;
      if (headset.webgpu) for (const at of [2, 6, 10, 14]) matrix[at] = (matrix[at] + matrix[at + 1]) / 2;
      return matrix;
    },
  });

  const { getViewerPose } = XRFrame.prototype;
  XRFrame.prototype.getViewerPose = function (space) {
    const pose = headset.headLost ? null : getViewerPose.call(this, space);
    return pose && !drawing ? { transform: pose.transform, views: [] } : pose;
  };

  window.XRGPUBinding = class {
    constructor(_session, gpu) {
      const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
      const texture = gpu.createTexture({
        size: [eyeSize, eyeSize, 2],
        format: "rgba8unorm",
        viewFormats: ["rgba8unorm-srgb"],
        usage,
      });
      if (headset.visionOS) Object.defineProperty(texture, "depthOrArrayLayers", { value: 1 });
      eyes = { gpu, texture };
    }
    getPreferredColorFormat() {
      return "rgba8unorm";
    }
    createProjectionLayer() {
      const size = headset.visionOS ? 0 : eyeSize;
      headset.layer = { textureWidth: size, textureHeight: size, fixedFoveation: 1 };
      return headset.layer;
    }
    getViewSubImage(_layer, view) {
      const [width, height] = headset.visionOS ? [4851, 3887] : [eyeSize, eyeSize];
      const descriptor = { dimension: "2d", baseArrayLayer: view.eye === "left" ? 0 : 1, arrayLayerCount: 1 };
      if (headset.visionOS) descriptor.format = "rgba8unorm-srgb";
      return {
        colorTexture: eyes.texture,
        viewport: { x: 0, y: 0, width, height },
        getViewDescriptor: () => descriptor,
      };
    }
  };

  for (const name of ["setViewport", "setScissorRect"]) {
    const original = GPURenderPassEncoder.prototype[name];
    GPURenderPassEncoder.prototype[name] = function (...values) {
      headset.viewportsSet++;
      return original.apply(this, values);
    };
  }

  const sources = Object.getOwnPropertyDescriptor(XRDevice.prototype, "inputSources").get;
  Object.defineProperty(device, "inputSources", { get: () => [...sources.call(device), ...transients] });

  function runFrame() {
    frozen += 1000 / 60;
    const state = session[P_SESSION];
    state.onDeviceFrame();
    cancelAnimationFrame(state.deviceFrameHandle);
  }

  async function readWebGpu() {
    const bytesPerRow = 512;
    const buffer = eyes.gpu.createBuffer({
      size: 2 * bytesPerRow * eyeSize,
      usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
    });
    const encoder = eyes.gpu.createCommandEncoder();
    encoder.copyTextureToBuffer({ texture: eyes.texture }, { buffer, bytesPerRow, rowsPerImage: eyeSize }, [
      eyeSize,
      eyeSize,
      2,
    ]);
    eyes.gpu.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    const bytes = new Uint8Array(buffer.getMappedRange());
    return (eye, y) => bytes.subarray((eye * eyeSize + y) * bytesPerRow).subarray(0, 4 * eyeSize);
  }

  function readWebGl() {
    const gl = session.renderState.baseLayer.context;
    const bytes = new Uint8Array(8 * eyeSize * eyeSize);
    gl.readPixels(0, 0, 2 * eyeSize, eyeSize, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    return (eye, y) => bytes.subarray(4 * eyeSize * (2 * (eyeSize - 1 - y) + eye)).subarray(0, 4 * eyeSize);
  }

  /** Poses a space at `from`, with its -z towards `to`. */
  function aim(space, from, to) {
    const unit = (v) => v.map((part) => part / Math.hypot(...v));
    const z = unit(from.map((part, axis) => part - to[axis]));
    const x = unit([z[2], 0, -z[0]]);
    const y = [z[1] * x[2], z[2] * x[0] - z[0] * x[2], -z[1] * x[0]];
    space[P_SPACE].offsetMatrix.set([...x, 0, ...y, 0, ...z, 0, ...from, 1]);
  }

  const headset = {
    ...usual,
    device,
    skew: 0.1,
    viewportsSet: 0,
    get inside() {
      return session !== null;
    },

    /** Runs frames without drawing them. `before` is given the share of them that is done. */
    async frames(count, before) {
      drawing = false;
      for (let frame = 1; frame <= count; frame++) {
        before?.(frame / count);
        runFrame();
        await hearthglass.app.core.idle();
      }
    },

    /** Draws a frame, and returns each eye's pixels, top row first. */
    async look() {
      drawing = true;
      runFrame();
      const row = await (headset.webgpu ? readWebGpu() : readWebGl());
      return [0, 1].map((eye) => {
        const data = new Uint8Array(4 * eyeSize * eyeSize);
        for (let y = 0; y < eyeSize; y++) data.set(row(eye, y), 4 * eyeSize * y);
        return { width: eyeSize, height: eyeSize, data };
      });
    },

    /** A pinch of visionOS: a source that lasts for one gesture, and whose ray moves rigidly with the hand. */
    async pinch(target, hand = [0.2, 1.2, -0.25]) {
      const [ray, grip] = [0, 1].map(() => new XRSpace(device[P_DEVICE].globalSpace));
      const inputSource = new XRInputSource("none", "transient-pointer", [], ray, undefined, grip);
      const eye = [device.position.x, device.position.y, device.position.z];
      const place = (offset) => {
        const moved = (point) => point.map((part, axis) => part + offset[axis]);
        aim(ray, moved(eye), moved(target));
        aim(grip, moved(hand), moved(target));
      };
      const send = (type) => {
        session.requestAnimationFrame((_time, frame) =>
          session.dispatchEvent(new XRInputSourceEvent(type, { frame, inputSource })),
        );
        return headset.frames(1);
      };
      const remove = () => {
        transients.splice(transients.indexOf(inputSource), 1);
        return headset.frames(1);
      };
      place([0, 0, 0]);
      transients.push(inputSource);
      await send("selectstart");
      // The sandbox asks the GPU what the ray met.
      await headset.frames(3);
      return {
        place,
        drag: (offset, count) => headset.frames(count, (share) => place(offset.map((part) => part * share))),
        release: () => send("selectend").then(remove),
        vanish: remove,
      };
    },

    async leave() {
      await session?.end();
      Object.assign(headset, usual);
      device.primaryInputMode = "controller";
    },
  };
  window.headset = headset;
})();
