// Times scenes on the visitor's own GPU.
import type { Hearthglass } from "../lib/index.ts";
import { button, download, element, messageOf, sheet, table } from "./dom.ts";
import { app } from "./shell.ts";

interface Timing {
  name: string;
  quality: string;
  ms_per_tick: number;
  ms_per_picture: number;
  simulated_per_second: number;
  elements: number;
}

/** Each stretch ends at its count of rounds or after this many milliseconds, so that a slow GPU finishes too. */
const longestStretch = 1500;

/** Milliseconds a round, once the GPU has finished them all. `round` returns false while the GPU is behind. */
async function time(running: Hearthglass, rounds: number, round: () => boolean): Promise<number> {
  const start = performance.now();
  let done = 0;
  while (done < rounds && (!done || performance.now() - start < longestStretch)) {
    if (round()) done++;
    else await running.core.idle();
  }
  await running.core.idle();
  return (performance.now() - start) / done;
}

async function measure(running: Hearthglass, name: string): Promise<Timing> {
  const { core } = running;
  running.load(name);
  await running.advance(1);
  await running.draw();
  const tick = () => core.check(core.call("hg_world_step", core.world));
  await time(running, 60, tick);
  const msPerTick = await time(running, 120, tick);
  const msPerPicture = await time(running, 10, () => core.check(core.call("hg_sandbox_draw", core.sandbox, 0, 0)));
  const status = running.query("status");
  return {
    name,
    quality: status.quality,
    ms_per_tick: msPerTick,
    ms_per_picture: msPerPicture,
    simulated_per_second: (1000 * status.time) / status.tick / msPerTick,
    elements: status.counts.reduce((sum, { count }) => sum + count, 0),
  };
}

/** With no names, it times the first scene of each exhibit. The running scene is restored afterwards. */
export async function showBenchmarks(names: string[]): Promise<void> {
  const running = app();
  const firsts = running.query("gallery").filter((entry, at, all) => entry.exhibit !== all[at - 1]?.exhibit);
  const [scene, before] = [running.save(), running.query("status")];
  const timings: Timing[] = [];
  const results = element("div");
  const progress = element("p", { className: "dim", id: "bench-progress" });
  const save = button("Save as JSON", () => download("bench.json", new Blob([JSON.stringify(timings, null, 2)])));
  const dialog = sheet("Benchmarks", "wide", results, progress, element("div", { className: "actions" }, save));
  await running.exclusively(async () => {
    for (const name of names.length ? names : firsts.map((entry) => entry.name)) {
      if (!dialog.open) break;
      progress.textContent = `Timing ${name}…`;
      await measure(running, name).then(
        (timing) => timings.push(timing),
        (error) => progress.before(element("pre", {}, `${name}: ${messageOf(error)}`)),
      );
      const rows = timings.map((timing) => [
        timing.name,
        timing.quality,
        timing.elements.toLocaleString("en"),
        ...[timing.ms_per_tick, timing.ms_per_picture, timing.simulated_per_second].map((value) => value.toFixed(2)),
      ]);
      results.replaceChildren(table(["Scene", "Tier", "Elements", "ms a tick", "ms a picture", "× real time"], rows));
    }
  });
  progress.textContent = "Done. These are wall times, after a warm-up, with pictures at the size of this window.";
  running.load(scene, before.scene);
  running.command(before.paused ? "pause" : "play");
}
