// Keeps a canvas as large as it appears, and shows the sandbox in it.
import type { Core } from "./core.ts";
import { HearthglassError } from "./errors.ts";

/** Beyond these, more pixels cost much and show little. The sandbox lowers the resolution further when it must. */
const greatestRatio = 2;
const mostPixels = 3840 * 2160;

export class Screen {
  readonly canvas: HTMLCanvasElement;
  readonly #core: Core;
  readonly #context: GPUCanvasContext;
  readonly #format = navigator.gpu.getPreferredCanvasFormat();
  #wanted: [width: number, height: number] = [0, 0];

  constructor(core: Core, canvas: HTMLCanvasElement, signal: AbortSignal) {
    const context = canvas.getContext("webgpu");
    if (!context)
      throw new HearthglassError("invalid", "the canvas already has another kind of context: use a new one");
    this.canvas = canvas;
    this.#core = core;
    this.#context = context;
    context.configure({ device: core.device, format: this.#format, alphaMode: "opaque" });
    // Otherwise a canvas with no CSS size would grow each time that we gave it more pixels.
    canvas.style.contain = "size";
    canvas.style.containIntrinsicSize = `${canvas.width}px ${canvas.height}px`;
    const observer = new ResizeObserver(() => this.#measure());
    observer.observe(canvas);
    signal.addEventListener("abort", () => observer.disconnect());
    this.#measure();
  }

  get size(): [width: number, height: number] {
    return this.#wanted;
  }

  #measure(): void {
    const [across, down] = [
      this.canvas.clientWidth || this.canvas.width,
      this.canvas.clientHeight || this.canvas.height,
    ];
    const { adapterInfo, limits } = this.#core.device;
    const ratio = Math.min(
      devicePixelRatio,
      adapterInfo?.isFallbackAdapter ? 1 : greatestRatio,
      Math.sqrt(mostPixels / (across * down)),
      limits.maxTextureDimension2D / Math.max(across, down),
    );
    this.#wanted = [Math.max(1, Math.floor(across * ratio)), Math.max(1, Math.floor(down * ratio))];
    this.#core.call("hg_sandbox_resize", this.#core.sandbox, ...this.#wanted, ratio);
  }

  /** Returns false when the last picture still stands, or the GPU is behind. */
  draw(): boolean {
    const core = this.#core;
    if (!core.call("hg_sandbox_needs_draw", core.sandbox)) return false;
    // Resizing blanks a canvas, so it waits until there is a picture to put there.
    const [width, height] = this.#wanted;
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    core.withTarget(this.#context.getCurrentTexture().createView(), this.#format, (target, format) =>
      core.call("hg_sandbox_draw", core.sandbox, target, format),
    );
    return true;
  }

  /** Shows the sandbox's cursor, and locks the pointer while the camera flies. */
  follow(cursor: string, flying: boolean, changed: boolean): void {
    this.canvas.style.cursor = cursor;
    if (!changed) return;
    if (flying && matchMedia("(pointer: fine)").matches) this.canvas.requestPointerLock()?.catch(() => {});
    if (!flying && document.pointerLockElement === this.canvas) document.exitPointerLock();
  }
}
