// The one running sandbox that every part of the page works on. It is replaced after a lost device.
import { Hearthglass, type MeshData, type Options, type Status } from "../lib/index.ts";

type Watcher = (status: Status, before: Status | null) => void;

let current: Hearthglass | null = null;
let latest: Status | null = null;
const watchers: Watcher[] = [];
/** The mesh files that were dropped, kept for the next device. */
const meshes = new Map<string, MeshData>();

export function app(): Hearthglass {
  if (!current) throw new Error("Hearthglass has not started: wait for hearthglass.ready");
  return current;
}

export function isRunning(): boolean {
  return current?.running ?? false;
}

/** Calls `watcher` with each new status, and the one before it. */
export function watch(watcher: Watcher): void {
  watchers.push(watcher);
}

function announce(status: Status): void {
  const before = latest;
  latest = status;
  for (const watcher of watchers) watcher(status, before);
}

export async function startApp(options: Options): Promise<Hearthglass> {
  current?.destroy();
  current = latest = null;
  current = await Hearthglass.create({ ...options, onStatus: announce });
  for (const [name, mesh] of meshes) current.provideMesh(name, mesh);
  return current;
}

export function keepMesh(name: string, mesh: MeshData): void {
  app().provideMesh(name, mesh);
  meshes.set(name, mesh);
}

/** What files made from this scene are called, without an extension. */
export function fileStem(): string {
  return (
    app()
      .query("status")
      .scene.replace(/\.[^.]*$/, "") || "scene"
  );
}
