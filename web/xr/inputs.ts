// Passes a headset's hands and pinches to the sandbox, which gives them their meaning.
import type { Core } from "../lib/core.ts";
import { PointerAction } from "../lib/exports.ts";
import type { Visit } from "./visit.ts";

const jointCount = 25;
const sides = ["left", "right"] as const;

export class Inputs {
  readonly #core: Core;
  readonly #visit: Visit;
  /** Sources come and go, so they are known by identity and never by their place in a list. */
  readonly #ids = new Map<XRInputSource, number>();
  readonly #pressed = new Set<XRInputSource>();
  readonly #joints = new Float32Array(jointCount * 16);
  readonly #radii = new Float32Array(jointCount);
  #nextId = 1;

  // "select" is not used: a cancelled pinch has none, and emulators send it early.
  constructor(core: Core, visit: Visit, signal: AbortSignal) {
    this.#core = core;
    this.#visit = visit;
    const { session, space } = visit;
    session.addEventListener("selectstart", (event) => this.#press(event.inputSource, event.frame), { signal });
    session.addEventListener("selectend", (event) => this.#lift(event.inputSource), { signal });
    session.addEventListener(
      "inputsourceschange",
      (event) => {
        for (const source of event.removed) this.#forget(source);
      },
      { signal },
    );
    session.addEventListener("visibilitychange", () => this.interrupt(), { signal });
    // Recentring moves every pose at once.
    space.addEventListener("reset", () => this.interrupt(), { signal });
  }

  #send(action: number, source: XRInputSource, frame: XRFrame | null): boolean {
    const { space } = this.#visit;
    const ray = frame?.getPose(source.targetRaySpace, space);
    if (frame && !ray) return false;
    // The origin of a gaze ray barely moves with the hand.
    const holder = source.hand?.get("wrist") ?? source.gripSpace;
    const place = holder && frame?.getPose(holder, space)?.transform.position;
    if (!this.#ids.has(source)) this.#ids.set(source, this.#nextId++);
    const hand = place ? new Float32Array([place.x, place.y, place.z]) : null;
    const id = this.#ids.get(source) as number;
    this.#core.call("hg_sandbox_xr_pinch", this.#core.sandbox, action, id, ray?.transform.matrix ?? null, hand);
    return true;
  }

  #press(source: XRInputSource, frame: XRFrame): void {
    if (this.#send(PointerAction.down, source, frame)) this.#pressed.add(source);
  }

  #lift(source: XRInputSource): void {
    if (this.#pressed.delete(source)) this.#send(PointerAction.up, source, null);
  }

  #forget(source: XRInputSource): void {
    if (this.#ids.has(source)) this.#send(PointerAction.cancel, source, null);
    this.#pressed.delete(source);
    this.#ids.delete(source);
  }

  /** Drops every pinch and hand without throwing anything. */
  interrupt(): void {
    for (const source of [...this.#ids.keys()]) this.#forget(source);
    for (const side of sides.keys()) this.#core.call("hg_sandbox_xr_hand", this.#core.sandbox, side, null, null);
  }

  #readHand(frame: XRFrame, hand: XRHand | undefined): boolean {
    const joints = hand ? [...hand.values()] : [];
    if (joints.length !== jointCount) return false;
    return frame.fillPoses(joints, this.#visit.space, this.#joints) && frame.fillJointRadii(joints, this.#radii);
  }

  read(frame: XRFrame): void {
    const sources = [...frame.session.inputSources];
    for (const [side, handedness] of sides.entries()) {
      const tracked = this.#readHand(
        frame,
        sources.find((source) => source.hand && source.handedness === handedness)?.hand,
      );
      const [joints, radii] = tracked ? [this.#joints, this.#radii] : [null, null];
      this.#core.call("hg_sandbox_xr_hand", this.#core.sandbox, side, joints, radii);
    }
    for (const source of sources) {
      const pointing = this.#pressed.has(source) || source.targetRayMode === "tracked-pointer";
      if (pointing && !this.#send(PointerAction.move, source, frame)) this.#forget(source);
    }
  }
}
