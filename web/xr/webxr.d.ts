// The parts of WebXR that @types/webxr lacks: the WebGPU binding, and reading a whole hand at once.
interface XRGPUSubImage {
  readonly colorTexture: GPUTexture;
  readonly viewport: XRViewport;
  getViewDescriptor(): GPUTextureViewDescriptor;
}

declare class XRGPUBinding {
  constructor(session: XRSession, device: GPUDevice);
  getPreferredColorFormat(): GPUTextureFormat;
  createProjectionLayer(init: { colorFormat: GPUTextureFormat; scaleFactor?: number }): XRProjectionLayer;
  getViewSubImage(layer: XRProjectionLayer, view: XRView): XRGPUSubImage;
}

interface XRFrame {
  fillPoses(spaces: XRSpace[], base: XRSpace, matrices: Float32Array): boolean;
  fillJointRadii(joints: XRJointSpace[], radii: Float32Array): boolean;
}
