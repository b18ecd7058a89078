// The side panel, or on a phone the bottom sheet: settings, objects and inspection.
import { X } from "lucide";
import { tiers } from "../lib/index.ts";
import { button, byId, type Child, element, iconButton, row, select, sentence } from "./dom.ts";
import { inspection } from "./inspect.ts";
import { paramGroups, refreshControls, rememberedFold } from "./params.ts";
import { app, watch } from "./shell.ts";

function settings(): Child[] {
  const { automatic, quality } = app().query("status");
  const tier = select(["auto", ...tiers], automatic ? "auto" : quality, (choice) => app().command("quality", choice));
  const sections = app()
    .query("objects")
    .filter((entry) => entry.section);
  const folds = sections.map(({ name }, index) =>
    rememberedFold("section", name, sentence(name), index === 0, ...paramGroups(name)),
  );
  return [row("Quality", tier), ...folds];
}

function objects(): Child[] {
  const entries = app()
    .query("objects")
    .filter((entry) => !entry.section);
  if (!entries.length)
    return [element("p", { className: "dim" }, "This scene has no objects. Add one with the + button.")];
  const { selection } = app().query("status");
  const shown = entries.find((entry) => entry.name === selection) ?? entries[0];
  const options = entries.map(({ name, type }) =>
    element("option", { value: name, selected: name === shown.name }, `${name} (${type})`),
  );
  const chooser = element("select", { onchange: () => app().command("select", chooser.value) }, ...options);
  const help = element("p", { className: "dim" }, app().query("panel", shown.name).help);
  return [row("Object", chooser), help, element("div", {}, ...paramGroups(shown.name))];
}

const tabs = { Settings: settings, Objects: objects, Inspect: inspection };
type Tab = keyof typeof tabs;

const body = element("div", { className: "tab" });
let current: Tab = "Settings";
/** What the tab was built for. While that stands, only its values are refreshed, so a drag or typing goes on. */
let layout = "";

function layoutNow(): string {
  const { scene, selection, automatic, quality } = app().query("status");
  if (current === "Inspect") return scene;
  return JSON.stringify([scene, current === "Objects" && selection, automatic || quality, app().query("objects")]);
}

function show(tab: Tab): void {
  const scrolled = tab === current ? body.scrollTop : 0;
  current = tab;
  layout = layoutNow();
  for (const other of byId("panel").querySelectorAll(".tabs button:not(.icon)"))
    other.ariaPressed = String(other.textContent === tab);
  body.replaceChildren(...element("div", {}, ...tabs[tab]()).childNodes);
  body.scrollTop = scrolled;
}

export function togglePanel(): void {
  const panel = byId("panel");
  panel.hidden = !panel.hidden;
  if (!panel.hidden) show(current);
}

export function buildPanel(): void {
  const buttons = Object.keys(tabs).map((tab) => button(tab, () => show(tab as Tab)));
  byId("panel").append(
    element("div", { className: "bar tabs" }, ...buttons, iconButton(X, "Close", togglePanel)),
    body,
  );
  byId("panel").onkeydown = (event) => {
    if (event.key !== "Escape") return;
    togglePanel();
    byId("view").focus();
  };
  watch((status, before) => {
    if (byId("panel").hidden) return;
    const picked = status.selection !== before?.selection;
    if (picked && status.selection && current === "Settings") show("Objects");
    else if (!picked && status.revision === before?.revision && status.generation === before.generation) return;
    else if (layoutNow() !== layout) show(current);
    else refreshControls(body);
  });
}
