// The buttons in the corner and along the bottom, and the keys that the sandbox leaves to the page.
import {
  Box,
  Camera,
  Circle,
  CircleHelp,
  Crosshair,
  Download,
  Ellipsis,
  Film,
  Focus,
  FolderOpen,
  Grid3x3,
  Hand,
  HandGrab,
  type IconNode,
  Link,
  Move,
  Pause,
  Pill,
  Plane,
  Play,
  Plus,
  Rotate3d,
  RotateCcw,
  Scaling,
  Shovel,
  SlidersHorizontal,
  Soup,
  StepForward,
  Tornado,
  Trash2,
  Volume2,
  VolumeX,
} from "lucide";
import { isForElement } from "../lib/controls.ts";
import type { Status } from "../lib/index.ts";
import {
  button,
  byId,
  type Child,
  element,
  guarded,
  iconButton,
  type MenuItem,
  menuButton,
  relabel,
  sentence,
  sheet,
} from "./dom.ts";
import { copyLink, savePicture, saveScene, toggleRecording } from "./exports.ts";
import { chooseFiles } from "./files.ts";
import { saveFlipbook } from "./flipbook.ts";
import { showGallery } from "./gallery.ts";
import { togglePanel } from "./panel.ts";
import { app, isRunning, watch } from "./shell.ts";
import { vrButton } from "./vr.ts";

const speeds = new Map([
  [1, "1×"],
  [0.5, "½×"],
  [0.25, "¼×"],
  [0.1, "⅒×"],
]);
const tools: Record<string, IconNode> = {
  grab: HandGrab,
  stir: Tornado,
  plough: Shovel,
  scoop: Soup,
  shoot: Crosshair,
};

const command = (name: string, argument?: string) => (): void => app().command(name, argument);

const flying = (status: Status): boolean => status.camera === "fly";
const fly = (): void => app().command("camera", flying(app().query("status")) ? "orbit" : "fly");

function toggle(shape: IconNode, label: string, action: () => void, isOn: (status: Status) => boolean, className = "") {
  const made = iconButton(shape, label, action, className);
  watch((status) => made.setAttribute("aria-pressed", String(isOn(status))));
  return made;
}

function bar(...children: Child[]): HTMLElement {
  return element("div", { className: "glass bar" }, ...children);
}

function showHelp(): void {
  const shortcuts = { "All scenes": "G", Settings: "Tab", "Save a picture": "F2", "This help": "H" };
  const own = Object.entries(shortcuts).map(([action, input]) => ({ group: "Page", input, action }));
  const entries = [...app().query("help"), ...own];
  const groups = [...new Set(entries.map((entry) => entry.group))].map((group) => {
    const lines = entries
      .filter((entry) => entry.group === group)
      .map(({ input, action }) => element("p", {}, action, element("kbd", {}, input)));
    return element("section", {}, element("h3", {}, group), ...lines);
  });
  sheet("Controls", "wide", element("div", { className: "keys" }, ...groups));
}

function transport(): HTMLElement {
  const play = iconButton(Pause, "Pause", command("toggle_pause"), "primary");
  const factors = [...speeds.keys()];
  const slower = () => factors.find((factor) => factor < app().query("status").speed - 1e-6) ?? 1;
  const speed = Object.assign(
    button("1×", () => app().command("speed", String(slower()))),
    { id: "speed", title: "Slow motion" },
  );
  watch((status, before) => {
    relabel(play, status.paused ? Play : Pause, status.paused ? "Play" : "Pause");
    if (status.speed !== before?.speed) speed.textContent = speeds.get(status.speed) ?? `${status.speed}×`;
  });
  return bar(
    iconButton(RotateCcw, "Reset", command("reset")),
    play,
    iconButton(StepForward, "Step once", command("step")),
    speed,
  );
}

function reachingTools(): HTMLElement {
  const items = Object.entries(tools).map(([name, shape]): MenuItem => [shape, sentence(name), command("tool", name)]);
  const tool = menuButton(HandGrab, "Tool", () => items);
  watch((status) => relabel(tool, tools[status.tool] ?? HandGrab, `Tool: ${status.tool}`));
  const shapes = Object.entries({ sphere: Circle, box: Box, capsule: Pill });
  const add = menuButton(Plus, "Add", () => [
    ...shapes.map(([name, shape]): MenuItem => [shape, `Fixed ${name}`, command("add", name)]),
    null,
    ...shapes.map(([name, shape]): MenuItem => [shape, `Falling ${name}`, command("add", `${name} body`)]),
    null,
    [FolderOpen, "Mesh from a file…", chooseFiles],
  ]);
  return bar(
    tool,
    add,
    toggle(Plane, "Fly", fly, flying, "wide-only"),
    iconButton(Focus, "Frame the scene", command("camera", "home")),
  );
}

function editTools(): HTMLElement {
  const modes = [
    [Move, "move", "Move (W)"],
    [Rotate3d, "turn", "Turn (E)"],
    [Scaling, "size", "Size (R)"],
  ] as const;
  const buttons = modes.map(([shape, mode, label]) =>
    toggle(shape, label, command("gizmo", mode), (status) => status.gizmo === mode),
  );
  const made = Object.assign(bar(...buttons, iconButton(Trash2, "Delete", command("delete"))), {
    id: "edit-tools",
    hidden: true,
  });
  watch((status) => {
    made.hidden = !status.selection;
  });
  return made;
}

function corner(): HTMLElement[] {
  const mute = iconButton(Volume2, "Mute", command("mute"));
  watch((status) => relabel(mute, status.muted ? VolumeX : Volume2, status.muted ? "Unmute" : "Mute"));
  const more = menuButton(Ellipsis, "More", () => [
    [Link, "Copy a link", copyLink],
    [Download, "Save the scene", saveScene],
    [FolderOpen, "Open a file…", chooseFiles],
    null,
    [Camera, "Save a picture", savePicture],
    [Film, "Record a video", toggleRecording],
    [Grid3x3, "Make a flipbook…", saveFlipbook],
    null,
    [Plane, flying(app().query("status")) ? "Stop flying" : "Fly around", fly],
    [Hand, app().query("status").hand ? "Hide the VR hand" : "Try a VR hand", command("hand")],
    [CircleHelp, "Controls", showHelp],
  ]);
  const help = iconButton(CircleHelp, "Controls (H)", showHelp, "wide-only");
  return [vrButton(), mute, help, more, iconButton(SlidersHorizontal, "Settings (Tab)", togglePanel)];
}

function onKey(event: KeyboardEvent): unknown {
  if (!isRunning() || event.repeat || event.ctrlKey || event.metaKey || event.altKey || isForElement(event)) return;
  // Tab moves the focus as usual, unless the scene has it and the panel is closed.
  const opensPanel = event.target === byId("view") && !event.shiftKey && byId("panel").hidden;
  const actions: Partial<Record<string, () => unknown>> = {
    KeyH: showHelp,
    F1: showHelp,
    KeyG: showGallery,
    F2: savePicture,
  };
  const action = event.key === "?" ? showHelp : event.code === "Tab" && opensPanel ? togglePanel : actions[event.code];
  if (action) event.preventDefault();
  return action?.();
}

export function buildToolbars(): void {
  byId("corner").append(...corner());
  byId("dock").append(transport(), reachingTools(), editTools());
  addEventListener("keydown", guarded(onKey));
  // After a click, Space should go to the scene and not press that button again.
  byId("dock").addEventListener("click", (event) => event.detail && byId("view").focus());
}
