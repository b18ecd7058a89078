// One sandbox in one WebAssembly instance, and the plumbing of calls into it.
import createModule from "hearthglass-wasm";
import { errorFromStatus, HearthglassError } from "./errors.ts";
import { type Exports, FrameFlag, type Pointer, targetFormats } from "./exports.ts";

interface WasmModule {
  HEAPU8: Uint8Array<ArrayBuffer>;
  UTF8ToString(pointer: Pointer): string;
  _malloc(bytes: number): Pointer;
  _free(pointer: Pointer): void;
  /** From src/gpu/backend_web.js. */
  gpu: { register(object: object): number; forget(handle: number): void; settled(): Promise<unknown> };
  [name: `_${string}`]: unknown;
}

/** A texture, or part of one, and where it is seen from. */
export interface Surface {
  view: GPUTextureView;
  format: GPUTextureFormat;
  width: number;
  height: number;
  /** From the top left. Without it, the whole texture. */
  viewport?: { x: number; y: number; width: number; height: number };
  /** Leaves what is outside the viewport as it is. */
  keep?: boolean;
  viewMatrix: ArrayLike<number>;
  /** With depth from 0 to 1. */
  projection: ArrayLike<number>;
}

const pending = 1;
const encoder = new TextEncoder();

export class Core {
  readonly device: GPUDevice;
  readonly app: Pointer;
  readonly sandbox: Pointer;
  readonly nativeDevice: Pointer;
  /** Hears of each error that leaves the device unable to work, whoever else catches it. */
  onFatal?: (error: HearthglassError) => void;
  #module: WasmModule | null;

  /** Starts fetching the WebAssembly at once, so that it arrives while the device opens. */
  static async open(device: GPUDevice | Promise<GPUDevice>, quality: number): Promise<Core> {
    const [module, opened] = await Promise.all([createModule(), device]);
    return new Core(module as WasmModule, opened, quality);
  }

  private constructor(module: WasmModule, device: GPUDevice, quality: number) {
    this.#module = module;
    this.device = device;
    const out = this.allocate(4);
    this.check(this.call("web_open", module.gpu.register(device), quality, out));
    this.app = this.readPointer(out);
    this.release(out);
    this.sandbox = this.call("web_get_sandbox", this.app);
    this.nativeDevice = this.call("web_get_device", this.app);
  }

  get #wasm(): WasmModule {
    if (!this.#module) throw new HearthglassError("stale", "this Hearthglass was destroyed: create another");
    return this.#module;
  }

  get closed(): boolean {
    return !this.#module;
  }

  get world(): Pointer {
    return this.call("hg_sandbox_get_world", this.sandbox);
  }

  get renderer(): Pointer {
    return this.call("hg_sandbox_get_renderer", this.sandbox);
  }

  get tick(): number {
    return Number(this.call("hg_world_get_tick", this.world));
  }

  /** Memory may move at any call, so do not keep this. */
  get memory(): ArrayBuffer {
    return this.#wasm.HEAPU8.buffer;
  }

  close(): void {
    if (this.#module) this.call("web_close", this.app);
    this.#module = null;
  }

  allocate(bytes: number): Pointer {
    const pointer = this.#wasm._malloc(bytes || 1);
    if (!pointer) throw new HearthglassError("capacity", "the page is out of memory: use a smaller file");
    return pointer;
  }

  release(pointer: Pointer): void {
    this.#module?._free(pointer);
  }

  readPointer(address: Pointer): Pointer {
    return new Uint32Array(this.memory, address, 1)[0];
  }

  text(pointer: Pointer): string {
    return this.#wasm.UTF8ToString(pointer);
  }

  /** The strings of a function that gives null past its last. */
  list(item: (index: number) => Pointer): string[] {
    const texts: string[] = [];
    for (let pointer = item(0); pointer; pointer = item(texts.length)) texts.push(this.text(pointer));
    return texts;
  }

  call<Name extends keyof Exports>(name: Name, ...values: Parameters<Exports[Name]>): ReturnType<Exports[Name]> {
    const copies: Pointer[] = [];
    const pass = (value: unknown): number => {
      const data = typeof value === "string" ? encoder.encode(`${value}\0`) : value;
      if (!ArrayBuffer.isView(data)) return (data ?? 0) as number;
      const pointer = this.allocate(data.byteLength);
      copies.push(pointer);
      this.#wasm.HEAPU8.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), pointer);
      return pointer;
    };
    try {
      return (this.#wasm[`_${name}`] as (...numbers: number[]) => ReturnType<Exports[Name]>)(...values.map(pass));
    } finally {
      for (const pointer of copies) this.release(pointer);
    }
  }

  /** Throws on failure, and returns false while the GPU has not answered. */
  check(status: number): boolean {
    if (status <= pending) return status !== pending;
    const error = errorFromStatus(status, this.text(this.call("hg_last_error")));
    // The sandbox recovers by itself from what a new scene causes at once, and then the device polls cleanly.
    const fatal = ["gpu", "memory", "device-lost"].includes(error.code);
    if (fatal && this.nativeDevice && this.call("hg_device_poll", this.nativeDevice)) this.onFatal?.(error);
    throw error;
  }

  poll(): void {
    this.check(this.call("hg_device_poll", this.nativeDevice));
  }

  /** Waits until the GPU has finished what was recorded, and has reported any error in it. */
  async idle(): Promise<void> {
    this.call("hg_device_poll", this.nativeDevice);
    await this.device.queue.onSubmittedWorkDone().catch(() => {});
    await this.#wasm.gpu.settled();
  }

  /** Repeats `attempt` as the GPU's answers come in, until it succeeds. */
  async until(attempt: () => boolean): Promise<void> {
    while (!attempt()) {
      await new Promise((resolve) => setTimeout(resolve, 1));
      this.poll();
    }
  }

  /** Lends a view to C for the length of `draw`. */
  withTarget(view: GPUTextureView, format: string, draw: (handle: number, format: number) => number): void {
    if (!targetFormats.includes(format))
      throw new HearthglassError("invalid", `cannot draw into ${format}: use one of ${targetFormats.join(", ")}`);
    const { gpu } = this.#wasm;
    const handle = gpu.register(view);
    try {
      this.check(draw(handle, targetFormats.indexOf(format)));
    } finally {
      gpu.forget(handle);
    }
  }

  /** An eye's matrices are from the room, in which the sandbox places the scene; others are from the world. */
  draw(surface: Surface, eye: boolean, flags: number): void {
    const { x, y, width, height } = surface.viewport ?? { ...surface, x: 0, y: 0 };
    const area = new Uint32Array([x, y, width, height, surface.width, surface.height]);
    const [view, projection] = [Float32Array.from(surface.viewMatrix), Float32Array.from(surface.projection)];
    const all = flags | (surface.keep ? FrameFlag.keepTarget : 0);
    this.withTarget(surface.view, surface.format, (target, format) =>
      this.call("web_draw", this.app, Number(eye), target, format, all, area, view, projection),
    );
  }

  /** Reads the picture that was last drawn with no target. */
  async readPixels(width: number, height: number): Promise<ImageData> {
    const bytes = width * height * 4;
    const ticket = this.allocate(8 + bytes);
    try {
      this.check(this.call("hg_renderer_request_pixels", this.renderer, 0, ticket));
      await this.until(() => this.check(this.call("web_collect_pixels", this.app, ticket, ticket + 8, bytes)));
      return new ImageData(new Uint8ClampedArray(this.memory, ticket + 8, bytes).slice(), width, height);
    } finally {
      this.release(ticket);
    }
  }
}
