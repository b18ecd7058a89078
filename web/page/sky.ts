// Lights the scene by the file that its `render.environment` names, or by a sky that was dropped on it.
import type { Environment, Hearthglass } from "../lib/index.ts";
import { guarded } from "./dom.ts";
import { app, isRunning, watch } from "./shell.ts";

/** The skies that were dropped, by file name. */
const given = new Map<string, Environment>();
/** The latest, until the scene that it was dropped on ends or names another. */
let dropped: { scene: string; stated: string; name: string } | null = null;
let shown: { by: Hearthglass | null; name: string; ready: Promise<void> } = {
  by: null,
  name: "",
  ready: Promise.resolve(),
};

const keyOf = (path: string): string => (path.split(/[\\/]/).at(-1) ?? "").toLowerCase();

/** A scene may come from anybody's link, so it can name only this site's files. */
async function fetchSky(path: string): Promise<Environment> {
  const address = new URL(path.replaceAll("\\", "/"), document.baseURI);
  const lacking = (cause: string) =>
    new Error(`The sky "${path}" ${cause}, so the stage lights the scene. Drop the file on the page.`);
  if (address.origin !== location.origin) throw lacking("is on another site");
  const response = await fetch(address, { mode: "same-origin" }).catch(() => null);
  // Some servers answer every unknown address with their front page.
  if (!response?.ok || response.headers.get("content-type")?.includes("html")) throw lacking("is not on this site");
  const { readEnvironment } = await import("./formats.ts");
  return readEnvironment(new File([await response.blob()], keyOf(address.pathname)));
}

async function show(by: Hearthglass, name: string): Promise<void> {
  const known = given.get(keyOf(name)) ?? null;
  by.setEnvironment(known);
  if (known || !name) return;
  const fetched = await fetchSky(name);
  if (shown.by === by && shown.name === name && by.running) by.setEnvironment(fetched);
}

function statedSky(): string {
  const { params } = app().query("panel", "render");
  return String(params.find(({ name }) => name === "environment")?.value ?? "");
}

/** Resolves once the scene has its light, or the reason why not is on show. */
export function followSky(): Promise<void> {
  const by = app();
  const stated = statedSky();
  if (dropped?.scene !== by.query("status").scene || dropped.stated !== stated) dropped = null;
  const name = dropped?.name ?? stated;
  if (name !== (by === shown.by ? shown.name : "")) shown = { by, name, ready: guarded(show)(by, name) };
  return shown.ready;
}

export function keepSky(name: string, sky: Environment): Promise<void> {
  given.set(keyOf(name), sky);
  dropped = { scene: app().query("status").scene, stated: statedSky(), name };
  shown.by = null;
  return followSky();
}

export function watchSky(): void {
  watch((status, before) => {
    if (isRunning() && status.revision !== before?.revision) followSky();
  });
}
