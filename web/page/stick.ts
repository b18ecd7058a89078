// A stick and two buttons, for walking a character or flying on a touch screen.
import { button, byId, element } from "./dom.ts";
import { app, watch } from "./shell.ts";

/** How far the knob travels, in CSS pixels. */
const reach = 40;

export function buildStick(): void {
  const knob = element("span");
  const stick = element("div", { id: "stick", className: "glass", ariaLabel: "Walk" }, knob);
  const steer = (right: number, down: number) => {
    const scale = 1 / Math.max(reach, Math.hypot(right, down));
    knob.style.translate = `${right * scale * reach}px ${down * scale * reach}px`;
    app().steer(right * scale, -down * scale);
  };
  const follow = (event: PointerEvent) => {
    const { left, top, width, height } = stick.getBoundingClientRect();
    if (stick.hasPointerCapture(event.pointerId))
      steer(event.clientX - left - width / 2, event.clientY - top - height / 2);
  };
  stick.onpointerdown = (event) => {
    stick.setPointerCapture(event.pointerId);
    follow(event);
  };
  stick.onpointermove = follow;
  stick.onlostpointercapture = () => steer(0, 0);

  // A second finger makes no click while the first holds the stick, so these act on being touched.
  const actions = Object.entries({ hop: "Hop", use: "Use" }).map(([name, label]) => {
    const made = button(label, () => app().command(name), "glass");
    return Object.assign(made, { onpointerdown: made.onclick, onclick: null });
  });
  byId("walk").append(stick, element("div", { className: "actions" }, ...actions));
  const touch = matchMedia("(any-pointer: coarse)");
  watch((status) => {
    byId("walk").hidden = !(touch.matches && (status.character || status.camera === "fly"));
    for (const action of actions) action.hidden = !status.character || status.camera === "fly";
  });
}
