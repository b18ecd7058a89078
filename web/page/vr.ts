// The Enter VR button, and the pictures and hands that a visit needs.
import { RectangleGoggles } from "lucide";
import type { Core } from "../lib/core.ts";
import { enterVr } from "../xr/session.ts";
import { isVrPresent, type Visit } from "../xr/visit.ts";
import { button, element, guarded, icon, toast } from "./dom.ts";
import { thumbnailOf } from "./gallery.ts";
import { app, watch } from "./shell.ts";

const [thumbnailWidth, thumbnailHeight] = [256, 144];
const withHands = new WeakSet<Core>();

/** Until they arrive, the sandbox shows plain hands of its own. */
const loadHands = guarded(async () => {
  const { core } = app();
  if (withHands.has(core)) return;
  withHands.add(core);
  await (await import("../xr/hands.ts")).provideHands(core);
  app().command("redraw");
});

async function loadThumbnail(core: Core, scene: string): Promise<void> {
  const url = thumbnailOf(scene);
  if (!url) return;
  const bitmap = await createImageBitmap(await (await fetch(url)).blob());
  const context = new OffscreenCanvas(thumbnailWidth, thumbnailHeight).getContext(
    "2d",
  ) as OffscreenCanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0, thumbnailWidth, thumbnailHeight);
  const { data } = context.getImageData(0, 0, thumbnailWidth, thumbnailHeight);
  core.call("hg_sandbox_set_thumbnail", core.sandbox, scene, data, thumbnailWidth, thumbnailHeight);
}

function explainLimits({ session, layer }: Visit): void {
  if (layer.kind === "webgl")
    toast("This headset has no WebGPU for VR, so each frame is copied through WebGL, which is slower.");
  if (!session.enabledFeatures?.includes("hand-tracking"))
    toast("Hand tracking is off, so hands cannot touch the scene. Pinches and controllers still work.");
}

export function vrButton(): HTMLButtonElement {
  let visit: Visit | null = null;
  const label = element("span", { className: "wide-only" });
  const show = (text: string) => {
    made.ariaLabel = made.title = label.textContent = text;
  };
  const enter = async () => {
    made.disabled = true;
    visit = await enterVr(app()).finally(() => made.removeAttribute("disabled"));
    show("Leave VR");
    visit.session.addEventListener("end", () => {
      visit = null;
      show("Enter VR");
    });
    explainLimits(visit);
    loadHands();
    // The picker shows a scene's name alone when its picture does not arrive.
    await Promise.allSettled(
      app()
        .query("gallery")
        .map(({ name }) => loadThumbnail(app().core, name)),
    );
  };
  const made = Object.assign(
    button("", () => (visit ? visit.session.end() : enter()), "primary"),
    { id: "vr", hidden: true },
  );
  made.append(icon(RectangleGoggles), label);
  show("Enter VR");

  const detect = async () => {
    made.hidden = !(await isVrPresent());
  };
  navigator.xr?.addEventListener("devicechange", detect);
  detect();
  watch((status) => status.hand && loadHands());
  return made;
}
