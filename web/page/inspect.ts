// The panel's tools for finding out what the GPU is doing.
import { button, type Child, element, figure, fold, row, select, sentence, table } from "./dom.ts";
import { app } from "./shell.ts";

const mostPasses = 40;

function note(text: string): HTMLElement {
  return element("p", { className: "dim" }, text);
}

/** A button, with the place for its result. */
function tool(title: string, label: string, run: () => Promise<Node>, ...more: Child[]): HTMLElement {
  const result = element("div", { className: "result" });
  const start = button(label, async () => {
    start.disabled = true;
    result.replaceChildren(await run().finally(() => start.removeAttribute("disabled")));
  });
  return fold("section", title, true, ...more, element("div", { className: "actions" }, start), result);
}

async function fieldTable(): Promise<Node> {
  const { fields } = await app().probe();
  if (!fields.length) return note("This scene has no fields.");
  const show = (value: number | null) => (value === null ? "–" : figure(value));
  return table(
    ["Field", "Least", "Greatest", "Not finite"],
    fields.map((field) => [sentence(field.name), show(field.min), show(field.max), show(field.non_finite)]),
  );
}

async function passTable(): Promise<Node> {
  const passes = await app().profile();
  if (!passes.length) return note("This browser has no GPU timestamps. Leave a stage out, and watch the frame time.");
  const total = ["All passes", passes.reduce((sum, pass) => sum + pass.ms, 0).toFixed(3), ""];
  const rows = passes
    .slice(0, mostPasses)
    .map(({ name, ms, calls }) => [name.replace(".wgsl", ""), ms.toFixed(3), figure(calls)]);
  return table(["Pass", "ms", "Calls"], [total, ...rows]);
}

function listOr(messages: string[], otherwise: string): Node {
  return messages.length ? element("pre", {}, messages.join("\n\n")) : note(otherwise);
}

export function inspection(): Child[] {
  const { debug_view, skip } = app().query("status");
  const { vendor, architecture, description } = app().device.adapterInfo;
  const stage = element("input", { type: "text", value: skip, placeholder: "such as fire/advect" });
  stage.onchange = () => app().command("skip", stage.value || undefined);
  const benchmark = button("Run benchmarks", async () => (await import("./bench.ts")).showBenchmarks([]));
  return [
    row(
      "Debug view",
      select(app().debugViews(), debug_view, (name) => app().setDebugView(name)),
    ),
    tool("Fields", "Probe", fieldTable),
    tool("Profile", "Time each pass", passTable, row("Leave out", stage)),
    tool("Kernels", "Compile them all", async () => listOr(await app().checkKernels(), "Every kernel compiles.")),
    tool("GPU errors", "List them", async () => listOr(await app().gpuErrors(), "There are none.")),
    fold(
      "section",
      "This GPU",
      true,
      note(description || `${vendor} ${architecture}`),
      element("div", { className: "actions result" }, benchmark),
    ),
  ];
}
