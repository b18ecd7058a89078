// Every built-in scene, grouped by exhibit.
import { Boxes, Candy, Droplets, Flame, Hourglass, type IconNode, Orbit, X } from "lucide";
import type { GalleryEntry } from "../lib/index.ts";
import { byId, element, guarded, icon, iconButton } from "./dom.ts";
import { app } from "./shell.ts";

const pictures = import.meta.glob<string>("../../scenes/thumbnails/*.png", {
  eager: true,
  query: "?url",
  import: "default",
});

const emblems: Record<string, [shape: IconNode, hue: number]> = {
  Fire: [Flame, 20],
  "Sand and goo": [Hourglass, 42],
  Bodies: [Boxes, 255],
  Liquid: [Droplets, 200],
  Jelly: [Candy, 110],
};

const emblemOf = (exhibit: string): [IconNode, number] => emblems[exhibit] ?? [Orbit, 325];

export function thumbnailOf(scene: string): string | undefined {
  return pictures[`../../scenes/thumbnails/${scene}.png`];
}

/** Points the address at a built-in scene, or at none, and keeps its other parameters. */
export function addressOf(scene: string | null): string {
  const parameters = new URLSearchParams(location.search);
  parameters.delete("bench");
  if (scene) parameters.set("scene", scene);
  else parameters.delete("scene");
  return parameters.size ? `?${parameters}` : location.pathname;
}

function card({ name, title, exhibit, description }: GalleryEntry, running: string): HTMLElement {
  const src = thumbnailOf(name);
  const blank = element("div", { className: "thumbnail" }, icon(emblemOf(exhibit)[0]));
  const picture = src && element("img", { className: "thumbnail", loading: "lazy", src, alt: "" });
  if (picture) picture.onerror = () => picture.replaceWith(blank);
  const onclick = guarded((event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    byId<HTMLDialogElement>("gallery").close();
    app().load(name);
    history.pushState(null, "", addressOf(name));
    byId("view").focus();
  });
  const properties = {
    className: "card",
    href: addressOf(name),
    title: description,
    ariaCurrent: String(name === running),
    onclick,
  };
  return element(
    "a",
    properties,
    picture || blank,
    element("strong", {}, title || name),
    element("p", {}, description),
  );
}

export function showGallery(): void {
  const gallery = byId<HTMLDialogElement>("gallery");
  const entries = app().query("gallery");
  const { scene } = app().query("status");
  const sections = [...new Set(entries.map((entry) => entry.exhibit))].map((exhibit) => {
    const [shape, hue] = emblemOf(exhibit);
    const cards = entries.filter((entry) => entry.exhibit === exhibit).map((entry) => card(entry, scene));
    const heading = element("h2", {}, icon(shape), exhibit || "More");
    const section = element("section", {}, heading, element("div", { className: "cards" }, ...cards));
    section.style.setProperty("--hue", String(hue));
    return section;
  });
  const mark = element("img", { src: byId("heading").querySelector("img")?.src, alt: "", width: 52, height: 52 });
  const tagline = element("p", { className: "dim" }, "Real physics, live on your GPU. Pick a scene and reach in.");
  const words = element("div", {}, element("h1", {}, "Hearthglass"), tagline);
  gallery.replaceChildren(
    element(
      "header",
      {},
      mark,
      words,
      iconButton(X, "Close", () => gallery.close()),
    ),
    ...sections,
  );
  gallery.showModal();
  gallery.querySelector<HTMLElement>('[aria-current="true"]')?.focus();
}

export function buildGallery(): void {
  byId("open-gallery").onclick = guarded(showGallery);
}
