import { HearthglassError } from "./errors.ts";

/** Kernels fit WebGPU's defaults. Raising these lets larger scenes fit, and allows faster paths. */
const usefulLimits = [
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxTextureDimension2D",
  "maxComputeWorkgroupStorageSize",
] as const;

export interface DeviceOptions {
  /** WebGPU's default limits and no optional feature, as the weakest GPUs have. */
  defaultLimits?: boolean;
}

/** Opens the fastest GPU, able to drive a headset where there is one. */
export async function requestDevice({ defaultLimits = false }: DeviceOptions = {}): Promise<GPUDevice> {
  if (!navigator.gpu) {
    const cause = isSecureContext ? "navigator.gpu is missing" : "WebGPU needs HTTPS or localhost";
    throw new HearthglassError("no-device", cause);
  }
  // A device cannot be made fit for a headset later.
  const options: GPURequestAdapterOptions = { powerPreference: "high-performance" };
  const forHeadset = { ...options, xrCompatible: true };
  const adapter =
    (await navigator.gpu.requestAdapter(forHeadset).catch(() => null)) ?? (await navigator.gpu.requestAdapter(options));
  if (!adapter) throw new HearthglassError("no-device", "the browser offers no WebGPU adapter");
  const descriptor: GPUDeviceDescriptor = {
    requiredLimits: Object.fromEntries(usefulLimits.map((name) => [name, adapter.limits[name]])),
    requiredFeatures: adapter.features.has("timestamp-query") ? ["timestamp-query"] : [],
  };
  try {
    return await adapter.requestDevice(defaultLimits ? {} : descriptor);
  } catch (error) {
    throw new HearthglassError("no-device", `the GPU would not open: ${error}`);
  }
}
