// Starts the page, and offers window.hearthglass.
import type { Hearthglass, SceneSource, Tier } from "../lib/index.ts";
import { tiers } from "../lib/index.ts";
import { openCurtain, showFailure } from "./curtain.ts";
import { byId, guarded, messageOf, toast } from "./dom.ts";
import { acceptDrops } from "./files.ts";
import { addressOf, buildGallery } from "./gallery.ts";
import { buildHeading } from "./heading.ts";
import { buildPanel } from "./panel.ts";
import { app, isRunning, startApp } from "./shell.ts";
import { followSky, watchSky } from "./sky.ts";
import { buildStick } from "./stick.ts";
import { buildToolbars } from "./toolbars.ts";

const parameters = new URLSearchParams(location.search);
const isOn = (name: string): boolean => parameters.has(name) && parameters.get(name) !== "0";

/** A broken address is reported, and leaves the running scene as it is. Returns whether a scene was opened. */
function openAddress(): boolean {
  const name = new URLSearchParams(location.search).get("scene");
  try {
    if (location.hash.startsWith("#json=")) app().command("open_link", location.hash);
    else if (name) app().command("open", name);
    else return false;
    return true;
  } catch (error) {
    toast(messageOf(error), "error");
    return false;
  }
}

/** The scene as it was edited, if a sandbox that has failed can still tell. */
function rescueScene(): { text: string; name: string } | null {
  try {
    const { scene } = app().query("status");
    return scene ? { text: app().save(), name: scene } : null;
  } catch {
    return null;
  }
}

function onFailure(error: unknown): void {
  showFailure(error, (afresh) => {
    if (afresh) history.replaceState(null, "", addressOf(null));
    page.ready = start(afresh);
    return page.ready.catch(() => {});
  });
}

async function start(afresh = false): Promise<void> {
  const quality = afresh ? "low" : tiers.find((tier) => tier === parameters.get("quality"));
  const rescued = afresh ? null : rescueScene();
  try {
    const canvas = byId<HTMLCanvasElement>("view");
    const defaultLimits = parameters.get("limits") === "default";
    const started = await startApp({ canvas, quality, defaultLimits, keyboard: window, onFailure });
    if (rescued) started.load(rescued.text, rescued.name);
    else if (!openAddress()) started.load(started.query("gallery")[0].name);
    started.pause();
    await followSky();
    await started.draw();
    if (!isOn("paused")) started.play();
    openCurtain();
  } catch (error) {
    onFailure(error);
    throw error;
  }
}

/** Runs an action of the page's API once the sandbox has started. */
function whenReady<Arguments extends unknown[], Result>(action: (app: Hearthglass, ...values: Arguments) => Result) {
  return async (...values: Arguments): Promise<Awaited<Result>> => {
    await page.ready;
    return await action(app(), ...values);
  };
}

const page = {
  ready: Promise.resolve(),
  /** Leaves the scene paused at time zero, so that what follows repeats exactly. */
  load: whenReady((running, scene: SceneSource) => {
    running.load(scene);
    running.pause();
    return followSky();
  }),
  advance: whenReady((running, ticks?: number) => running.advance(ticks)),
  play: whenReady((running) => running.play()),
  pause: whenReady((running) => running.pause()),
  draw: whenReady((running) => running.draw()),
  stats: whenReady((running) => running.stats()),
  probe: whenReady((running) => running.probe()),
  profile: whenReady((running) => running.profile()),
  setQuality: whenReady((running, tier: Tier | "auto" | number) => running.setQuality(tier)),
  setDebugView: whenReady((running, name: string | null) => running.setDebugView(name)),
  checkKernels: whenReady((running) => running.checkKernels()),
  /** This one also answers after a failed start. */
  gpuErrors: (): Promise<string[]> => page.ready.catch(() => {}).then(() => app().gpuErrors()),
  /** The running sandbox, with the whole API of the npm package. */
  get app(): Hearthglass {
    return app();
  },
};

Object.assign(window, { hearthglass: page });
buildHeading();
buildGallery();
buildToolbars();
buildPanel();
buildStick();
acceptDrops();
watchSky();
addEventListener("popstate", () => isRunning() && openAddress());

page.ready = start();
const benchmark = guarded(async () => {
  const wanted = parameters.get("bench") ?? "";
  if (isOn("bench")) await (await import("./bench.ts")).showBenchmarks(wanted.length > 1 ? wanted.split(",") : []);
});
// A failed start is on the curtain already.
page.ready.then(benchmark, () => {});
