// The C functions that the page calls. cmake/web.cmake exports exactly these.

/** An address, or a pointer that C gave us. */
export type Pointer = number;
/** A string or an array is copied for the length of the call. */
type In = Pointer | string | ArrayBufferView | null;
type Status = number;

export interface Exports {
  web_open(device: number, quality: number, app: Pointer): Status;
  web_close(app: Pointer): void;
  web_get_sandbox(app: Pointer): Pointer;
  web_get_device(app: Pointer): Pointer;
  web_load(app: Pointer, name: In, text: In, length: number): Status;
  web_provide_mesh(app: Pointer, name: In, points: In, pointCount: number, indices: In, triangleCount: number): Status;
  web_collect_stats(app: Pointer, ticket: Pointer, frame: number, json: Pointer): Status;
  web_draw(
    app: Pointer,
    eye: number,
    target: number,
    format: number,
    flags: number,
    area: In,
    view: In,
    projection: In,
  ): Status;
  web_flipbook_open(app: Pointer, columns: number, cell: number, fps: number, loop: number, sheets: number): Status;
  web_flipbook_frames(app: Pointer): number;
  web_flipbook_draw(app: Pointer, sheet: number): Status;
  web_flipbook_collect(app: Pointer, sheet: number, frame: number): Status;
  web_flipbook_end(app: Pointer): Pointer;
  web_flipbook_encode(app: Pointer, sheet: number, bytes: Pointer): void;
  web_flipbook_close(app: Pointer): void;
  web_collect_pixels(app: Pointer, ticket: Pointer, pixels: Pointer, bytes: number): Status;

  web_get_rig(app: Pointer, name: In): Pointer;
  hg_rig_add_node(rig: Pointer, name: In, parent: number, rest: In): Status;
  hg_rig_add_part(rig: Pointer, node: number, points: In, pointCount: number, indices: In, count: number): Status;
  hg_rig_add_bone(rig: Pointer, node: number, offset: In, vertices: In, weights: In, count: number): Status;
  hg_rig_add_clip(rig: Pointer, name: In, duration: number, rate: number): Status;
  hg_rig_add_track(rig: Pointer, node: number, channel: number, times: In, values: In, count: number): Status;

  hg_last_error(): Pointer;
  hg_free(memory: Pointer): void;
  hg_scene_schema(json: Pointer): Status;
  hg_debug_view_name(index: number): Pointer;
  hg_device_poll(device: Pointer): Status;
  hg_device_check_kernels(device: Pointer): Status;
  hg_device_get_error(device: Pointer, index: number): Pointer;
  hg_world_step(world: Pointer): Status;
  hg_world_get_tick(world: Pointer): bigint;
  hg_stats_request(world: Pointer, offset: number, ticket: Pointer): Status;
  hg_renderer_request_pixels(renderer: Pointer, format: number, ticket: Pointer): Status;
  hg_renderer_set_environment(renderer: Pointer, pixels: In, width: number, height: number, channels: number): Status;
  hg_audio_render(audio: Pointer, samples: Pointer, frames: number): void;

  hg_sandbox_get_world(sandbox: Pointer): Pointer;
  hg_sandbox_get_renderer(sandbox: Pointer): Pointer;
  hg_sandbox_get_audio(sandbox: Pointer): Pointer;
  hg_sandbox_resize(sandbox: Pointer, width: number, height: number, pixelRatio: number): void;
  hg_sandbox_update(sandbox: Pointer, now: number): Status;
  hg_sandbox_needs_draw(sandbox: Pointer): number;
  hg_sandbox_draw(sandbox: Pointer, target: number, format: number): Status;
  hg_sandbox_pointer(sandbox: Pointer, action: number, id: number, x: number, y: number, flags: number): void;
  hg_sandbox_wheel(sandbox: Pointer, notches: number): void;
  hg_sandbox_look(sandbox: Pointer, right: number, down: number): void;
  hg_sandbox_stick(sandbox: Pointer, right: number, forward: number): void;
  hg_sandbox_key(sandbox: Pointer, code: In, down: number, flags: number): number;
  hg_sandbox_command(sandbox: Pointer, name: In, argument: In): Status;
  hg_sandbox_query(sandbox: Pointer, name: In, argument: In): Pointer;

  hg_sandbox_xr_begin(sandbox: Pointer, hasFloor: number): Status;
  hg_sandbox_xr_end(sandbox: Pointer): Status;
  hg_sandbox_xr_head(sandbox: Pointer, matrix: In): void;
  hg_sandbox_xr_hand(sandbox: Pointer, side: number, joints: In, radii: In): void;
  hg_sandbox_xr_pinch(sandbox: Pointer, action: number, id: number, ray: In, hand: In): void;
  hg_sandbox_xr_get_eye_scale(sandbox: Pointer): number;
  hg_sandbox_set_thumbnail(sandbox: Pointer, scene: In, rgba: In, width: number, height: number): Status;
  hg_sandbox_set_hand_mesh(
    sandbox: Pointer,
    side: number,
    positions: In,
    joints: In,
    weights: In,
    vertexCount: number,
    indices: In,
    triangleCount: number,
    inverseBinds: In,
  ): Status;
}

/** hg_pointer_action. */
export const PointerAction = { down: 0, move: 1, up: 2, cancel: 3 } as const;
/** The HG_FRAME_ flags. */
export const FrameFlag = { transparent: 1, noBloom: 4, keepTarget: 16 } as const;
/** In the order of hg_target_format. */
export const targetFormats = ["rgba8unorm", "rgba8unorm-srgb", "bgra8unorm", "bgra8unorm-srgb", "rgba16float"];
