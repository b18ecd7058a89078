/** The failures of hg_status, in its order. */
const codes = ["invalid", "unknown", "stale", "capacity", "memory", "no-device", "gpu", "device-lost", "io"] as const;

export type ErrorCode = (typeof codes)[number];

/** The message names the cause and the remedy. Match on `code`, not on the wording. */
export class HearthglassError extends Error {
  override readonly name = "HearthglassError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

export function errorFromStatus(status: number, message: string): HearthglassError {
  return new HearthglassError(codes[status - 2] ?? "invalid", message);
}
