export { type DeviceOptions, requestDevice } from "./device.ts";
export { type ErrorCode, HearthglassError } from "./errors.ts";
export { type DrawOptions, Hearthglass, type Options } from "./hearthglass.ts";
export * from "./types.ts";
