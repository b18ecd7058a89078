// What Emscripten builds. vite.config.ts says where it is.
declare module "hearthglass-wasm" {
  export default function createModule(): Promise<unknown>;
}
