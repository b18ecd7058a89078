import { attachControls } from "./controls.ts";
import { Core } from "./core.ts";
import { type DeviceOptions, requestDevice } from "./device.ts";
import { HearthglassError } from "./errors.ts";
import { FrameFlag } from "./exports.ts";
import { provideMesh } from "./meshes.ts";
import { Screen } from "./screen.ts";
import { Sound } from "./sound.ts";
import {
  type Answers,
  type Environment,
  type MeshData,
  type PassTime,
  type Probe,
  type SceneSource,
  type Stats,
  type Status,
  type Tier,
  tiers,
} from "./types.ts";

export interface Options extends DeviceOptions {
  /** Where to show it. Without one, call `update` and `drawInto` from your own loop. */
  canvas?: HTMLCanvasElement;
  scene?: SceneSource;
  /** Your own device to work on. It is never destroyed here. */
  device?: GPUDevice;
  /** By default it is chosen by timing the first frames. */
  quality?: Tier | "auto";
  /** Whether pointers and keys act on the canvas. On by default. */
  controls?: boolean;
  /** Where keys are heard; by default the canvas, while it has the focus. */
  keyboard?: EventTarget;
  /** On by default, from the first gesture. */
  sound?: boolean;
  /** Called a few times a second, and soon after each command. */
  onStatus?: (status: Status) => void;
  /** Called once if the GPU is lost or rejects work. Nothing runs after that: destroy this, and create another. */
  onFailure?: (error: HearthglassError) => void;
}

export interface DrawOptions {
  /** World to eye: 16 numbers, column-major. */
  view: ArrayLike<number>;
  /** Eye to clip, with depth from 0 to 1. */
  projection: ArrayLike<number>;
  /** No sky, and a floor that only catches shadows. */
  transparent?: boolean;
}

const statusInterval = 100;
const profiledFrames = 4;

/** A sandbox: a world, its renderer, a camera and sound. Methods throw HearthglassError. */
export class Hearthglass {
  /** @internal */
  readonly core: Core;
  /** @internal */
  readonly sound: Sound | null;
  /** @internal A headset draws the frames, so the canvas rests. */
  immersive = false;
  readonly #screen: Screen | null;
  readonly #options: Options;
  readonly #life = new AbortController();
  #failure: HearthglassError | null = null;
  #statusDue = 0;
  #flying = false;
  #holds = 0;

  static async create(options: Options = {}): Promise<Hearthglass> {
    const { quality = "auto" } = options;
    if (quality !== "auto" && !tiers.includes(quality))
      throw new HearthglassError("unknown", `unknown quality "${quality}". Known: auto, ${tiers.join(", ")}`);
    const core = await Core.open(options.device ?? requestDevice(options), tiers.indexOf(quality as Tier));
    const made = new Hearthglass(core, options);
    try {
      if (options.scene) made.load(options.scene);
    } catch (error) {
      made.destroy();
      throw error;
    }
    return made;
  }

  private constructor(core: Core, options: Options) {
    const { canvas, controls = true, sound = true } = options;
    const { signal } = this.#life;
    this.core = core;
    this.#options = options;
    this.#screen = canvas ? new Screen(core, canvas, signal) : null;
    this.sound = sound ? new Sound(core, signal) : null;
    core.onFatal = (error) => this.#fail(error);
    core.device.lost.then((info) =>
      this.#fail(new HearthglassError("device-lost", info.message || "the device was lost")),
    );
    if (canvas && controls) attachControls(core, canvas, options.keyboard ?? canvas, signal);
    if (canvas) requestAnimationFrame(this.#frame);
  }

  get device(): GPUDevice {
    return this.core.device;
  }

  /** False once it has failed or been destroyed. */
  get running(): boolean {
    return !this.#life.signal.aborted;
  }

  /** Frees everything, and the device unless it was yours. */
  destroy(): void {
    this.#life.abort();
    this.core.close();
    if (!this.#options.device) this.device.destroy();
  }

  // ---- Frames ----

  readonly #frame = (): void => {
    if (!this.running) return;
    requestAnimationFrame(this.#frame);
    if (!this.immersive && !this.#holds) this.update(() => this.#screen?.draw());
  };

  /** Acts on input and steps the world up to now, then calls `draw`. With a canvas this happens by itself. */
  update(draw?: () => unknown): void {
    if (!this.running) return;
    try {
      this.#step();
      draw?.();
      this.sound?.fill();
    } catch (error) {
      // After an error of its own, the sandbox has paused, and shows it in its status.
      if (!(error instanceof HearthglassError)) this.#fail(new HearthglassError("invalid", String(error)));
    }
    if (!this.#failure && performance.now() >= this.#statusDue) this.#report();
  }

  #step(): void {
    if (this.#failure) throw this.#failure;
    this.core.check(this.core.call("hg_sandbox_update", this.core.sandbox, performance.now() / 1000));
  }

  /** Updates until `done`. A run that has failed would never get there, so that is thrown. */
  #stepUntil(done: () => boolean): Promise<void> {
    return this.core.until(() => {
      this.#step();
      if (done()) return true;
      const { error } = this.query("status");
      if (error) throw new HearthglassError("invalid", error);
      return false;
    });
  }

  #report(): void {
    this.#statusDue = performance.now() + statusInterval;
    const status = this.query("status");
    const flying = status.camera === "fly";
    this.#screen?.follow(status.cursor, flying, flying !== this.#flying);
    this.#flying = flying;
    this.#options.onStatus?.(status);
  }

  #fail(error: HearthglassError): void {
    if (!this.running) return;
    this.#failure = error;
    this.#life.abort();
    (this.#options.onFailure ?? console.error)(error);
  }

  /** @internal Keeps the canvas's own frames off the GPU while `work` runs. */
  async exclusively<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#holds++;
    try {
      return await work();
    } finally {
      this.#holds--;
    }
  }

  /** Draws the world into your texture, which must be a render attachment in an 8-bit format or rgba16float. */
  drawInto(texture: GPUTexture, { view, projection, transparent }: DrawOptions): void {
    const { format, width, height } = texture;
    const surface = { view: texture.createView(), format, width, height, viewMatrix: view, projection };
    this.core.draw(surface, false, transparent ? FrameFlag.transparent : 0);
  }

  /** Resolves once the canvas shows the world as it is now. */
  async draw(): Promise<void> {
    await this.exclusively(async () => {
      this.command("redraw");
      await this.#stepUntil(() => this.immersive || !this.#screen || this.#screen.draw());
      await this.core.idle();
      this.core.poll();
    });
  }

  /** The canvas's picture, without gizmos. */
  async picture(): Promise<ImageData> {
    if (!this.#screen) throw new HearthglassError("invalid", "there is no canvas to take a picture of: use drawInto");
    this.core.check(this.core.call("hg_sandbox_draw", this.core.sandbox, 0, 0));
    return this.core.readPixels(...this.#screen.size);
  }

  // ---- Scenes ----

  /** If it throws, the running scene goes on untouched. `name` stands for the file in messages. */
  load(scene: SceneSource, name = "scene"): void {
    if (typeof scene === "string" && /^[\w-]+$/.test(scene)) {
      this.command("open", scene);
      return;
    }
    const text = typeof scene === "string" || scene instanceof Uint8Array ? scene : JSON.stringify(scene, null, 1);
    const bytes = text instanceof Uint8Array ? text : new TextEncoder().encode(text);
    this.#statusDue = 0;
    this.core.check(this.core.call("web_load", this.core.app, name, bytes, bytes.length));
  }

  /** The running scene as a file, with every edit. */
  save(): string {
    return this.#ask("scene");
  }

  /** Makes a mesh available to scenes that are loaded later, which find it by its file name. */
  provideMesh(name: string, mesh: MeshData): void {
    provideMesh(this.core, name, mesh);
  }

  /** Null restores the scene's own light. */
  setEnvironment(environment: Environment | null): void {
    const { pixels = null, width = 0, height = 0 } = environment ?? {};
    const channels = pixels ? Math.floor(pixels.length / (width * height)) : 0;
    this.core.check(this.core.call("hg_renderer_set_environment", this.core.renderer, pixels, width, height, channels));
    this.command("redraw");
  }

  /** Sets a path such as "fire.cell" or "torch.power" to what a scene file could give it. */
  set(path: string, value: unknown): void {
    this.command("set", `${path}=${JSON.stringify(value)}`);
  }

  setQuality(tier: Tier | "auto" | number): void {
    this.command("quality", typeof tier === "number" ? (tiers[tier] ?? String(tier)) : tier);
  }

  setDebugView(name: string | null): void {
    this.command("debug_view", name ?? "none");
  }

  /** The names that `setDebugView` takes. */
  debugViews(): string[] {
    return this.core.list((index) => this.core.call("hg_debug_view_name", index));
  }

  /** A JSON Schema of scene files. */
  sceneSchema(): object {
    const out = this.core.allocate(4);
    this.core.check(this.core.call("hg_scene_schema", out));
    const text = this.core.readPointer(out);
    const schema = JSON.parse(this.core.text(text));
    this.core.call("hg_free", text);
    this.core.release(out);
    return schema;
  }

  // ---- Time ----

  play(): void {
    this.command("play");
  }

  pause(): void {
    this.command("pause");
  }

  reset(): void {
    this.command("reset");
  }

  /** Pauses, then takes exactly `ticks` steps as fast as the GPU allows. */
  async advance(ticks = 1): Promise<void> {
    if (!Number.isInteger(ticks) || ticks < 0)
      throw new HearthglassError("invalid", `cannot advance by ${ticks}: give a whole number of ticks, 0 or more`);
    this.pause();
    await this.exclusively(async () => {
      this.#step();
      for (let taken = 0; taken < ticks; taken++) {
        const before = this.core.tick;
        this.command("step");
        await this.#stepUntil(() => this.core.tick !== before);
      }
      await this.core.idle();
      this.core.poll();
    });
  }

  // ---- Inspection ----

  /** As a line of `--stats`, with the tick as its frame. */
  async stats(): Promise<Stats> {
    const { core } = this;
    const [ticket, tick] = [core.allocate(12), core.tick];
    try {
      await core.until(() => core.check(core.call("hg_stats_request", core.world, 0, ticket)));
      let json = "";
      await core.until(() => {
        if (core.check(core.call("web_collect_stats", core.app, ticket, tick, ticket + 8)))
          json = core.text(core.readPointer(ticket + 8));
        return json !== "";
      });
      return JSON.parse(json);
    } finally {
      core.release(ticket);
    }
  }

  /** The least and greatest value of each field, and how many are not finite. */
  async probe(): Promise<Probe> {
    this.command("probe");
    await this.#stepUntil(() => this.query("probe") !== null);
    return this.query("probe") as Probe;
  }

  /** Steps and draws a few frames, and gives one frame's GPU time by pass. Empty where the GPU has no timestamps. */
  async profile(): Promise<PassTime[]> {
    const { paused, profile } = this.query("status");
    this.command("profile", "on");
    for (let frame = 0; frame < profiledFrames; frame++) {
      await this.advance(1);
      await this.draw();
    }
    this.#step();
    const times = this.query("profile");
    if (!profile) this.command("profile", "off");
    if (!paused) this.play();
    return times;
  }

  /** The distinct errors that the GPU has reported, once it has finished its work so far. */
  async gpuErrors(): Promise<string[]> {
    const { core } = this;
    await core.idle();
    core.call("hg_device_poll", core.nativeDevice);
    return core.list((index) => core.call("hg_device_get_error", core.nativeDevice, index));
  }

  /** Compiles every kernel, on a sandbox of its own so that this one goes on. Returns a message for each that fails. */
  async checkKernels(): Promise<string[]> {
    const checker = await Hearthglass.create({
      device: this.device,
      quality: "low",
      sound: false,
      onFailure: () => {},
    });
    try {
      checker.core.call("hg_device_check_kernels", checker.core.nativeDevice);
      return await checker.gpuErrors();
    } finally {
      checker.destroy();
    }
  }

  // ---- Everything else that the sandbox does: see hearthglass/sandbox.h ----

  command(name: string, argument?: string): void {
    this.#statusDue = 0;
    this.core.check(this.core.call("hg_sandbox_command", this.core.sandbox, name, argument ?? null));
  }

  query<Name extends keyof Answers>(name: Name, argument?: string): Answers[Name] {
    return JSON.parse(this.#ask(name, argument));
  }

  #ask(name: string, argument?: string): string {
    const answer = this.core.call("hg_sandbox_query", this.core.sandbox, name, argument ?? null);
    if (!answer) throw new HearthglassError("unknown", this.core.text(this.core.call("hg_last_error")));
    return this.core.text(answer);
  }

  /** A touch stick, from -1 to 1 on each axis. It walks a character, or flies. */
  steer(right: number, forward: number): void {
    this.core.call("hg_sandbox_stick", this.core.sandbox, right, forward);
  }
}
