// What a visitor can take away: the scene, a link, a picture and a video.
import { button, byId, download, element, sheet, toast } from "./dom.ts";
import { app, fileStem } from "./shell.ts";

/** Browsers refuse addresses of 2 MB. */
const longestLink = 1_900_000;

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
