// What covers the page while it starts, and when it cannot go on.
import { HearthglassError } from "../lib/index.ts";
import { button, byId, element, messageOf } from "./dom.ts";

const explanations: Record<string, [title: string, remedy: string]> = {
  "no-device": [
    "This browser has no WebGPU",
    "Hearthglass runs on your graphics processor. Open it in a current Chrome, Edge, Safari or Firefox, over HTTPS, with hardware acceleration switched on.",
  ],
  "device-lost": [
    "The GPU was lost",
    "The browser took the graphics device away, as it does after sleep, a driver update or too heavy a frame. Your scene is kept.",
  ],
  memory: ["The GPU is out of memory", "Close other tabs and try again, or start afresh."],
  gpu: [
    "The GPU rejected a shader or a command",
    "This is a fault in Hearthglass or in the browser. Your scene is kept.",
  ],
};

export function openCurtain(): void {
  byId("curtain").hidden = true;
}

/** Afresh means the first scene, at the lowest quality. */
export function showFailure(error: unknown, retry: (afresh: boolean) => unknown): void {
  const code = error instanceof HearthglassError ? error.code : "";
  const [title, remedy] = explanations[code] ?? ["Hearthglass stopped", "Check your connection, then try again."];
  const curtain = byId("curtain");
  const actions = element(
    "div",
    { className: "actions" },
    button("Try again", () => retry(false), "primary"),
    code !== "no-device" && button("Start afresh, at low quality", () => retry(true)),
  );
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  curtain.replaceChildren(
    curtain.firstElementChild as Element,
    element("h1", {}, title),
    element("p", {}, remedy),
    element("pre", {}, messageOf(error)),
    actions,
  );
  curtain.role = "alert";
  curtain.hidden = false;
}
