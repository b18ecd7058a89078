// What the page says about the running scene: its title, the status line, and notices.
import { ChevronDown } from "lucide";
import type { Status } from "../lib/index.ts";
import { byId, icon, toast } from "./dom.ts";
import { watch } from "./shell.ts";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const readingTime = 9000;

function statusLine(status: Status): string {
  const pace = status.pace < 0.9 * status.speed ? `${status.pace.toFixed(2)}× real time` : "";
  const motion = status.paused ? ["paused"] : status.asleep ? ["asleep"] : [`${status.frame_ms.toFixed(1)} ms`, pace];
  const counts = status.counts
    .filter(({ count }) => count)
    .map(({ name, count }) => `${compact.format(count)} ${name}`);
  const resolution = status.resolution < 1 ? ` at ${Math.round(100 * status.resolution)}%` : "";
  return [`${status.time.toFixed(1)} s`, ...motion, ...counts, status.quality + resolution].filter(Boolean).join(" · ");
}

export function buildHeading(): void {
  const description = byId("description");
  let fading = 0;
  byId("open-gallery").append(icon(ChevronDown));

  watch((status, before) => {
    const line = statusLine(status);
    if (byId("status").textContent !== line) byId("status").textContent = line;
    const title = status.title || status.scene;
    if (title !== (before?.title || before?.scene)) {
      byId("title").textContent = title;
      byId("exhibit").textContent = status.exhibit || "Hearthglass";
      document.title = `${title} · Hearthglass`;
      description.textContent = status.description;
      description.classList.remove("read");
      clearTimeout(fading);
      fading = window.setTimeout(() => description.classList.add("read"), readingTime);
    }
    if (status.error && status.error !== before?.error) toast(status.error, "error");
    else if (status.notice && status.notice !== before?.notice) toast(status.notice);
    for (const warning of status.warnings) if (!before?.warnings.includes(warning)) toast(warning);
  });
}
