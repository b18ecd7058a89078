// A visit to the sandbox in a headset.
import { FrameFlag } from "../lib/exports.ts";
import type { Hearthglass } from "../lib/index.ts";
import { Inputs } from "./inputs.ts";
import { beginVisit, type Visit } from "./visit.ts";

const mostQueuedFrames = 4;

/** Resolves once the visitor is inside. */
export async function enterVr(app: Hearthglass): Promise<Visit> {
  const { core } = app;
  const visit = await beginVisit(app.device, core.call("hg_sandbox_xr_get_eye_scale", core.sandbox));
  const { session, layer, space } = visit;
  const leave = () => session.end().catch(() => {});
  try {
    core.check(core.call("hg_sandbox_xr_begin", core.sandbox, Number(visit.hasFloor)));
  } catch (error) {
    await leave();
    throw error;
  }
  const inside = new AbortController();
  const inputs = new Inputs(core, visit, inside.signal);
  app.immersive = true;

  // A headset shows its last picture again when it gets none, which is better than a growing queue of late ones.
  let queued = 0;
  const drawEyes = (pose: XRViewerPose): void => {
    if (queued >= mostQueuedFrames) return;
    layer.present(pose.views, (eye) => core.draw(eye, true, FrameFlag.noBloom));
    queued++;
    app.device.queue.onSubmittedWorkDone().then(() => queued--, leave);
  };

  const onFrame = (_time: number, frame: XRFrame): void => {
    if (inside.signal.aborted) return;
    if (!app.running) return void leave();
    session.requestAnimationFrame(onFrame);
    const pose = frame.getViewerPose(space);
    core.call("hg_sandbox_xr_head", core.sandbox, pose?.transform.matrix ?? null);
    if (pose && session.visibilityState === "visible") inputs.read(frame);
    else inputs.interrupt();
    // One step serves both eyes.
    app.update(() => pose && drawEyes(pose));
  };
  session.requestAnimationFrame(onFrame);

  session.addEventListener("end", () => {
    inside.abort();
    app.immersive = false;
    if (!core.closed) core.call("hg_sandbox_xr_end", core.sandbox);
  });
  return visit;
}
