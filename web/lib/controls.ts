// Passes a canvas's pointers and keys to the sandbox, which gives them their meaning.
import type { Core } from "./core.ts";
import { PointerAction } from "./exports.ts";

const Flag = { touch: 1, secondary: 2, middle: 4, shift: 8, control: 16 } as const;

function modifiers(event: MouseEvent | KeyboardEvent): number {
  return (event.shiftKey ? Flag.shift : 0) | (event.ctrlKey || event.metaKey ? Flag.control : 0);
}

function pointerFlags(event: PointerEvent): number {
  const secondary = event.button === 2 || event.buttons & 2 ? Flag.secondary : 0;
  const middle = event.button === 1 || event.buttons & 4 ? Flag.middle : 0;
  return modifiers(event) | secondary | middle | (event.pointerType === "touch" ? Flag.touch : 0);
}

/** Whether a key belongs to the element that has the focus. */
export function isForElement(event: KeyboardEvent): boolean {
  const target = event.target instanceof Element ? event.target : null;
  if (target?.closest("input, select, textarea, dialog, [contenteditable]")) return true;
  return Boolean(target?.matches("button, summary, a")) && (event.code === "Space" || event.code === "Enter");
}

function attachPointers(core: Core, canvas: HTMLCanvasElement, signal: AbortSignal): void {
  const send = (action: number) => (event: PointerEvent) => {
    if (action === PointerAction.move && document.pointerLockElement === canvas) {
      core.call("hg_sandbox_look", core.sandbox, event.movementX, event.movementY);
      return;
    }
    if (action === PointerAction.down) {
      canvas.focus({ preventScroll: true });
      // Events made by a script have no pointer to capture.
      if (event.isTrusted && !document.pointerLockElement) canvas.setPointerCapture(event.pointerId);
    }
    const { left, top } = canvas.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top];
    core.call("hg_sandbox_pointer", core.sandbox, action, event.pointerId, x, y, pointerFlags(event));
  };
  canvas.addEventListener("pointerdown", send(PointerAction.down), { signal });
  canvas.addEventListener("pointermove", send(PointerAction.move), { signal });
  canvas.addEventListener("pointerup", send(PointerAction.up), { signal });
  canvas.addEventListener("pointercancel", send(PointerAction.cancel), { signal });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    // A trackpad's pinch arrives as a wheel with the control key, in much smaller steps.
    const perNotch = [event.ctrlKey ? 15 : 100, 3, 1][event.deltaMode];
    core.call("hg_sandbox_wheel", core.sandbox, event.deltaY / perNotch);
  };
  canvas.addEventListener("wheel", onWheel, { signal, passive: false });
}

/** Keys are heard on `keyboard`: the canvas itself when it is part of a larger page. */
export function attachControls(
  core: Core,
  canvas: HTMLCanvasElement,
  keyboard: EventTarget,
  signal: AbortSignal,
): void {
  canvas.style.touchAction = "none";
  if (!canvas.hasAttribute("tabindex")) canvas.tabIndex = 0;
  attachPointers(core, canvas, signal);
  const sendKey = (down: boolean) => (event: Event) => {
    // The browser keeps its own shortcuts, such as Ctrl+R.
    if (
      !(event instanceof KeyboardEvent) ||
      (down && (isForElement(event) || event.ctrlKey || event.metaKey || event.altKey))
    )
      return;
    if (event.repeat && (event.code === "Space" || event.code.startsWith("Arrow"))) event.preventDefault();
    // Only stepping is worth repeating; a held key would flip a switch back and forth.
    if (event.repeat && event.code !== "Period") return;
    const meant = core.call("hg_sandbox_key", core.sandbox, event.code, Number(down), modifiers(event));
    if (meant && down) event.preventDefault();
  };
  keyboard.addEventListener("keydown", sendKey(true), { signal });
  keyboard.addEventListener("keyup", sendKey(false), { signal });
  const command = (name: string, argument: string | null) =>
    core.call("hg_sandbox_command", core.sandbox, name, argument);
  keyboard.addEventListener("blur", () => command("release", null), { signal });
  document.addEventListener("pointerlockchange", () => document.pointerLockElement || command("camera", "orbit"), {
    signal,
  });
}
