// Plays the C synthesiser through Web Audio. Blocks are made on the main thread and queued back to back, which needs
// neither shared memory nor the headers that go with it.
import type { Core } from "./core.ts";

const sampleRate = 48_000;
const blockFrames = 1024;
/** How far ahead blocks are queued, in seconds: longer than a slow frame, shorter than a noticeable delay. */
const lead = 0.09;

export class Sound {
  readonly #core: Core;
  #context: AudioContext | null = null;
  #output: GainNode | null = null;
  #nextFrame = 0;

  /** Browsers allow sound only after a gesture, so it starts at the first. */
  constructor(core: Core, signal: AbortSignal) {
    this.#core = core;
    for (const type of ["pointerup", "keydown"])
      addEventListener(type, () => this.#unlock(), { signal, capture: true });
    const timer = setInterval(() => this.fill(), 20);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      this.#context?.close();
      this.#context = null;
    });
  }

  #unlock(): void {
    if (!this.#context) {
      this.#context = new AudioContext({ sampleRate });
      this.#output = new GainNode(this.#context);
      this.#output.connect(this.#context.destination);
    }
    if (this.#context.state === "suspended") this.#context.resume();
  }

  /** Tops up the queue. */
  fill(): void {
    const context = this.#context;
    if (context?.state !== "running" || document.hidden) return;
    const now = Math.ceil(context.currentTime * sampleRate);
    if (this.#nextFrame < now) this.#nextFrame = now + blockFrames;
    for (; this.#nextFrame < now + lead * sampleRate; this.#nextFrame += blockFrames) {
      const source = new AudioBufferSourceNode(context, { buffer: this.#renderBlock() });
      source.connect(this.#output as GainNode);
      source.start(this.#nextFrame / sampleRate);
    }
  }

  #renderBlock(): AudioBuffer {
    const core = this.#core;
    const pointer = core.allocate(blockFrames * 8);
    core.call("hg_audio_render", core.call("hg_sandbox_get_audio", core.sandbox), pointer, blockFrames);
    const pairs = new Float32Array(core.memory, pointer, blockFrames * 2);
    const block = new AudioBuffer({ length: blockFrames, numberOfChannels: 2, sampleRate });
    for (const channel of [0, 1]) {
      const samples = block.getChannelData(channel);
      for (let frame = 0; frame < blockFrames; frame++) samples[frame] = pairs[2 * frame + channel];
    }
    core.release(pointer);
    return block;
  }

  /** What is being played, as tracks for a recording; none before the first gesture. */
  capture(): MediaStreamTrack[] {
    if (this.#context?.state !== "running") return [];
    const tap = new MediaStreamAudioDestinationNode(this.#context);
    this.#output?.connect(tap);
    return tap.stream.getAudioTracks();
  }
}
