// Starting an immersive session, and learning from attempts that fail.
import { createEyeLayer, type EyeLayer } from "./layers.ts";

export interface Visit {
  session: XRSession;
  layer: EyeLayer;
  space: XRReferenceSpace;
  hasFloor: boolean;
}

/** In milliseconds. The prompt for hand tracking can hang on visionOS. */
const patience = 6000;
/** Features that spoilt an earlier attempt. */
const avoided = new Set<string>();

export async function isVrPresent(): Promise<boolean> {
  return (await navigator.xr?.isSessionSupported("immersive-vr").catch(() => false)) ?? false;
}

function explainRefusal(error: unknown): Error {
  const name = error instanceof DOMException ? error.name : "";
  const refused = name === "SecurityError" || name === "NotAllowedError";
  const remedy = refused
    ? "Allow this site to use VR, then try again."
    : "Check that the headset is awake and free, then try again.";
  return new Error(`VR did not start (${error instanceof Error ? error.message : error}). ${remedy}`, { cause: error });
}

function requestSession(): Promise<XRSession> {
  if (typeof XRGPUBinding === "undefined") avoided.add("webgpu");
  const optionalFeatures = ["webgpu", "local-floor", "hand-tracking"].filter((feature) => !avoided.has(feature));
  const request = (navigator.xr as XRSystem).requestSession("immersive-vr", { optionalFeatures });
  return new Promise((resolve, reject) => {
    const giveUp = () => {
      avoided.add("hand-tracking");
      request.then((late) => late.end()).catch(() => {});
      reject(new Error("The headset did not answer. Press Enter VR again, to go in without hand tracking."));
    };
    // Without hands there is no prompt to hang, so the visitor may take their time.
    const timer = avoided.has("hand-tracking") ? undefined : setTimeout(giveUp, patience);
    request.then(resolve, (error) => reject(explainRefusal(error))).finally(() => clearTimeout(timer));
  });
}

/** Call it straight from a click. */
export async function beginVisit(device: GPUDevice, eyeScale: number): Promise<Visit> {
  const session = await requestSession();
  try {
    const layer = await createEyeLayer(session, device, eyeScale);
    const floor = await session.requestReferenceSpace("local-floor").catch(() => null);
    return { session, layer, space: floor ?? (await session.requestReferenceSpace("local")), hasFloor: floor !== null };
  } catch (error) {
    await session.end().catch(() => {});
    if (!session.enabledFeatures?.includes("webgpu")) throw explainRefusal(error);
    // A session with WebGPU may not have a WebGL layer, so the fallback needs a new one.
    avoided.add("webgpu");
    throw new Error(`This headset could not use WebGPU (${error}). Press Enter VR again, to go in through WebGL.`, {
      cause: error,
    });
  }
}
