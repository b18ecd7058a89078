// What a visitor can take away: the scene, a link, a picture, a video and a flipbook.
import { button, byId, download, element, row, select, sheet, toast } from "./dom.ts";
import { app, fileStem } from "./shell.ts";

/** Browsers refuse addresses of 2 MB. */
const longestLink = 1_900_000;
const flipbookRate = 30;

export function saveScene(): void {
  download(`${fileStem()}.json`, new Blob([app().save()], { type: "application/json" }));
}

export async function copyLink(): Promise<void> {
  const link = location.origin + location.pathname + app().query("link");
  if (link.length > longestLink) throw new Error("This scene is too large for a link. Save it as a file instead.");
  if (/"mesh": "/.test(app().save()))
    throw new Error("A link cannot carry mesh files. Save the scene, and send it with them.");
  try {
    await navigator.clipboard.writeText(link);
    toast("The link is copied.");
  } catch {
    const field = element("input", { type: "text", readOnly: true, value: link, ariaLabel: "Link" });
    sheet("Copy this link", "", field);
    field.select();
  }
}

async function savePng(name: string, image: ImageData): Promise<void> {
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  download(name, await canvas.convertToBlob());
}

export async function savePicture(): Promise<void> {
  await savePng(`${fileStem()}.png`, await app().picture());
}

let recorder: MediaRecorder | null = null;

/** Records the canvas and the sound as they play. */
export function toggleRecording(): void {
  if (recorder) {
    recorder.stop();
    return;
  }
  const types = ["video/mp4;codecs=avc1,mp4a.40.2", "video/webm;codecs=vp9,opus", "video/webm", "video/mp4"];
  const mimeType = types.find((type) => window.MediaRecorder?.isTypeSupported(type));
  if (!mimeType)
    throw new Error("This browser cannot record video. Save the scene, and render it with hearthglass run.");
  const stream = new MediaStream([
    ...byId<HTMLCanvasElement>("view").captureStream().getTracks(),
    ...(app().sound?.capture() ?? []),
  ]);
  const name = `${fileStem()}.${mimeType.includes("mp4") ? "mp4" : "webm"}`;
  const parts: Blob[] = [];
  const stop = button("Stop recording", toggleRecording, "primary");
  const bar = element("div", { className: "glass bar" }, stop);
  recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: 16e6 });
  recorder.ondataavailable = (event) => parts.push(event.data);
  recorder.onstop = () => {
    recorder = null;
    bar.remove();
    for (const track of stream.getTracks()) track.stop();
    if (parts.some((part) => part.size)) download(name, new Blob(parts, { type: mimeType }));
    else toast("Nothing was recorded. Let the scene play for a moment before stopping.", "error");
  };
  recorder.start(1000);
  byId("dock").append(bar);
  app().command("redraw");
}

/** Mixes two sprites with straight alpha, weighting each colour by its opacity. */
function crossFade(from: ImageData, into: ImageData, share: number): void {
  for (let at = 0; at < into.data.length; at += 4) {
    const [old, fresh] = [from.data[at + 3] * (1 - share), into.data[at + 3] * share];
    for (const channel of [at, at + 1, at + 2])
      into.data[channel] = (from.data[channel] * old + into.data[channel] * fresh) / (old + fresh || 1);
    into.data[at + 3] = old + fresh;
  }
}

/** Plays on from now. Returns null if `report` says to give up. */
async function filmSprites(
  count: number,
  size: number,
  report: (done: number) => boolean,
): Promise<ImageData[] | null> {
  const running = app();
  const { core } = running;
  const rate = running.query("panel", "world").params.find(({ name }) => name === "rate")?.value as number;
  const sprites: ImageData[] = [];
  for (let frame = 0; frame < count; frame++) {
    if (!report(frame)) return null;
    const ticksAt = (index: number) => Math.round((index * rate) / flipbookRate);
    await running.advance(ticksAt(frame + 1) - ticksAt(frame));
    core.check(core.call("web_draw_sprite", core.app, size, Number(frame === 0)));
    sprites.push(await core.readPixels(size, size));
  }
  return sprites;
}

/** Equal cells from the top left, across and then down, each with an empty border. */
function layOut(sprites: ImageData[], columns: number, cell: number): ImageData {
  const page = new ImageData(columns * cell, columns * cell);
  for (const [index, { data, width, height }] of sprites.entries()) {
    const [left, top] = [(index % columns) * cell + 1, Math.floor(index / columns) * cell + 1];
    for (let y = 0; y < height; y++)
      page.data.set(data.subarray(4 * y * width, 4 * (y + 1) * width), 4 * ((top + y) * page.width + left));
  }
  return page;
}

export function saveFlipbook(): void {
  const grid = select(["2 × 2", "4 × 4", "8 × 8"], "8 × 8");
  const cells = select(["64", "128", "256", "512"], "256");
  const loops = element("input", { type: "checkbox", checked: true });
  const progress = element(
    "p",
    { className: "dim" },
    `It plays on from now, at ${flipbookRate} frames a second, with a transparent background.`,
  );
  const make = button(
    "Make it",
    async () => {
      make.disabled = true;
      const [columns, cell] = [Number.parseInt(grid.value, 10), Number(cells.value)];
      const count = columns ** 2;
      // A loop films on past its end, and fades those frames into its first ones.
      const overlap = loops.checked ? count / 4 : 0;
      const report = (done: number) => {
        progress.textContent = `Frame ${done + 1} of ${count + overlap}…`;
        return dialog.open;
      };
      const { paused } = app().query("status");
      const sprites = await app()
        .exclusively(() => filmSprites(count + overlap, cell - 2, report))
        .finally(() => dialog.close());
      if (!paused) app().play();
      if (!sprites) return;
      for (const [index, tail] of sprites.splice(count).entries())
        crossFade(tail, sprites[index], (index + 1) / (overlap + 1));
      await savePng(`${fileStem()}_${columns}x${columns}_${flipbookRate}fps.png`, layOut(sprites, columns, cell));
    },
    "primary",
  );
  const dialog = sheet(
    "Make a flipbook",
    "",
    row("Frames", grid),
    row("Pixels a frame", cells),
    row("Loop", loops),
    progress,
    element("div", { className: "actions" }, make),
  );
}
