// Flipbooks for game engines: the picture, and on request its motion vectors and six-way lighting.
import { button, download, element, row, select, sheet } from "./dom.ts";
import { encodePng } from "./png.ts";
import { app, fileStem } from "./shell.ts";

const framesASecond = 30;
/** In the order of hg_render_output. */
const suffixes = ["", "_positive", "_negative", "_motion"];

interface Layout {
  columns: number;
  cell: number;
  loop: boolean;
  sheets: number;
}

type Files = Record<string, Uint8Array<ArrayBuffer>>;
/** Returns whether to go on. */
type Report = (done: number, count: number) => boolean;

/** Plays on from now. */
async function film(sheets: number, report: Report): Promise<boolean> {
  const running = app();
  const { core } = running;
  const rate = running.query("panel", "world").params.find(({ name }) => name === "rate")?.value as number;
  const ticksAt = (frame: number) => Math.round((frame * rate) / framesASecond);
  const count = core.call("web_flipbook_frames", core.app);
  for (let frame = 0; frame < count; frame++) {
    if (!report(frame, count)) return false;
    await running.advance(ticksAt(frame + 1) - ticksAt(frame));
    for (let output = 0; output < sheets; output++) {
      core.check(core.call("web_flipbook_draw", core.app, output));
      await core.until(() => core.check(core.call("web_flipbook_collect", core.app, output, frame)));
    }
  }
  return true;
}

async function makeFiles(stem: string, layout: Layout, report: Report): Promise<Files | null> {
  const { core } = app();
  const { columns, cell, loop, sheets } = layout;
  const side = columns * cell;
  const pixels = core.allocate(4 * side * side);
  try {
    core.check(core.call("web_flipbook_open", core.app, columns, cell, framesASecond, Number(loop), sheets));
    if (!(await film(sheets, report))) return null;
    const figures = core.text(core.call("web_flipbook_end", core.app));
    const files: Files = { [`${stem}.json`]: new TextEncoder().encode(figures) };
    for (const [output, suffix] of suffixes.slice(0, sheets).entries()) {
      core.call("web_flipbook_encode", core.app, output, pixels);
      files[`${stem}${suffix}.png`] = await encodePng(new Uint8Array(core.memory, pixels, 4 * side * side), side);
    }
    return files;
  } finally {
    core.release(pixels);
    if (!core.closed) core.call("web_flipbook_close", core.app);
  }
}

async function save(layout: Layout, report: Report): Promise<void> {
  const stem = `${fileStem()}_${layout.columns}x${layout.columns}_${framesASecond}fps`;
  const { paused } = app().query("status");
  const files = await app().exclusively(() => makeFiles(stem, layout, report));
  if (!paused) app().play();
  if (!files) return;
  if (layout.sheets === 1) return download(`${stem}.png`, new Blob([files[`${stem}.png`]], { type: "image/png" }));
  const { zipSync } = await import("three/addons/libs/fflate.module.js");
  const archive = zipSync(files, { level: 0 }) as Uint8Array<ArrayBuffer>;
  download(`${stem}.zip`, new Blob([archive], { type: "application/zip" }));
}

export function saveFlipbook(): void {
  const grid = select(["2 × 2", "4 × 4", "8 × 8"], "8 × 8");
  const cells = select(["64", "128", "256", "512"], "256");
  const loops = element("input", { type: "checkbox", checked: true });
  const maps = element("input", { type: "checkbox" });
  const hasGas = app()
    .query("objects")
    .some(({ type }) => type === "fire");
  const progress = element(
    "p",
    { className: "dim" },
    `It plays on from now, at ${framesASecond} frames a second, with a transparent background.`,
  );
  const report: Report = (done, count) => {
    progress.textContent = `Frame ${done + 1} of ${count}…`;
    return dialog.open;
  };
  const start = () => {
    make.disabled = true;
    const [columns, cell] = [Number.parseInt(grid.value, 10), Number(cells.value)];
    const sheets = maps.checked ? suffixes.length : 1;
    return save({ columns, cell, loop: loops.checked, sheets }, report).finally(() => dialog.close());
  };
  const make = button("Make it", start, "primary");
  const dialog = sheet(
    "Make a flipbook",
    "",
    row("Frames", grid),
    row("Pixels a frame", cells),
    row("Loop", loops),
    hasGas && row("Motion and six-way light", maps),
    progress,
    element("div", { className: "actions" }, make),
  );
}
