// Finds Chromium, or installs it.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

function onPath(programs) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return programs.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

function installed() {
  const elsewhere = ["/Applications/Google Chrome.app/Contents/MacOS/Google Chrome", chromium.executablePath()];
  return process.env.HG_CHROMIUM ?? onPath(names) ?? elsewhere.find(existsSync);
}

function install() {
  console.log("Found no Chromium, so installing it. Set HG_CHROMIUM to use your own.");
  // Ubuntu's package is only a pointer to a snap, so this is for Debian's containers.
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release"))
    spawnSync("sh", ["-c", "apt-get update && apt-get install -y --no-install-recommends chromium"], {
      stdio: "inherit",
    });
  if (!installed()) execFileSync("node_modules/.bin/playwright-core", ["install", "chromium"], { stdio: "inherit" });
  return installed();
}

/** On the software adapter. Without the Vulkan and ANGLE flags, presenting to a canvas loses the device. */
export function launchChromium() {
  const flags = `--enable-unsafe-webgpu --enable-unsafe-swiftshader --enable-features=Vulkan --use-vulkan=swiftshader
    --use-webgpu-adapter=swiftshader --use-angle=swiftshader --disable-gpu-watchdog --disable-quic --no-first-run
    --disable-background-networking --disable-component-update --disable-sync`;
  return chromium.launch({ executablePath: installed() ?? install(), args: flags.split(/\s+/) });
}
