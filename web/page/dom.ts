// Building the page. Strings only ever become text nodes, so nothing from a scene can be read as markup.
import { createElement, type IconNode, X } from "lucide";

export type Child = Node | string | false | null | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child): child is Node | string => Boolean(child)));
  return made;
}

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function icon(shape: IconNode): SVGElement {
  return createElement(shape, { "aria-hidden": "true" });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Wraps an action so that its failure is shown instead of being lost. */
export function guarded<Arguments extends unknown[]>(
  action: (...values: Arguments) => unknown,
): (...values: Arguments) => Promise<void> {
  return async (...values) => {
    try {
      await action(...values);
    } catch (error) {
      toast(messageOf(error), "error");
    }
  };
}

export function button(label: string, action: () => unknown, className = ""): HTMLButtonElement {
  return element("button", { type: "button", className, onclick: guarded(action) }, label);
}

export function iconButton(shape: IconNode, label: string, action: () => unknown, className = ""): HTMLButtonElement {
  const made = button("", action, `icon ${className}`);
  relabel(made, shape, label);
  return made;
}

export function relabel(target: HTMLButtonElement, shape: IconNode, label: string): void {
  if (target.title === label) return;
  target.title = target.ariaLabel = label;
  target.replaceChildren(icon(shape));
}

export function select(choices: string[], chosen: string, change?: (choice: string) => unknown): HTMLSelectElement {
  const options = choices.map((value) => element("option", { value, selected: value === chosen }, sentence(value)));
  const made = element("select", {}, ...options);
  if (change) made.onchange = guarded(() => change(made.value));
  return made;
}

export function row(label: string, control: Node): HTMLLabelElement {
  return element("label", { className: "row" }, element("span", {}, label), control);
}

export function fold(className: string, title: string, open: boolean, ...children: Child[]): HTMLDetailsElement {
  return element("details", { className, open }, element("summary", {}, title), ...children);
}

export function table(heads: string[], rows: string[][]): HTMLTableElement {
  const line = (tag: "th" | "td", cells: string[]) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  return element("table", {}, line("th", heads), ...rows.map((cells) => line("td", cells)));
}

/** "soot_yield" becomes "Soot yield". */
export function sentence(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replace(/[_.]/g, " ");
}

export function figure(value: number): string {
  return String(Number(value.toPrecision(4)));
}

/** A note leaves by itself; an error stays until it is dismissed or replaced. */
export function toast(text: string, kind: "note" | "error" = "note"): HTMLElement {
  const close = iconButton(X, "Dismiss", () => made.remove());
  const made = element("div", { className: `toast glass ${kind}` }, element("span", {}, text), close);
  const list = byId("toasts");
  for (const old of [...list.children]) if (old.textContent === text || kind === "error") old.remove();
  if (list.children.length >= 3) list.firstElementChild?.remove();
  list.append(made);
  if (kind === "note") setTimeout(() => made.remove(), 3000 + 50 * text.length);
  return made;
}

export function sheet(title: string, className: string, ...children: Child[]): HTMLDialogElement {
  const close = iconButton(X, "Close", () => made.close());
  const heading = element("header", {}, element("h2", {}, title), close);
  const made = element("dialog", { className: `sheet glass ${className}`, ariaLabel: title }, heading, ...children);
  made.onclose = () => made.remove();
  document.body.append(made);
  made.showModal();
  return made;
}

export type MenuItem = [shape: IconNode, label: string, action: () => unknown];

/** A button that opens a menu towards the middle of the page. Null draws a rule. */
export function menuButton(shape: IconNode, label: string, items: () => (MenuItem | null)[]): HTMLButtonElement {
  const menu = element("div", { className: "menu glass", popover: "auto" });
  const entry = ([picture, text, action]: MenuItem) => {
    const made = button(text, () => {
      menu.hidePopover();
      return action();
    });
    made.prepend(icon(picture));
    return made;
  };
  const opener = iconButton(shape, label, () => {
    const { top, bottom, right } = opener.getBoundingClientRect();
    menu.replaceChildren(...items().map((item) => (item ? entry(item) : element("hr"))));
    menu.style.right = `${Math.max(8, Math.min(innerWidth - right - 5, innerWidth - 240))}px`;
    if (top < innerHeight / 2) menu.style.top = `${bottom + 12}px`;
    else menu.style.bottom = `${innerHeight - top + 12}px`;
  });
  opener.popoverTargetElement = menu;
  document.body.append(menu);
  return opener;
}

export function download(name: string, data: Blob): void {
  const href = URL.createObjectURL(data);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
