// Controls made from the parameter tables. No parameter is named here.
import type { Param, ParamValue } from "../lib/index.ts";
import { type Child, element, figure, fold, guarded, select } from "./dom.ts";
import { app } from "./shell.ts";

interface Control {
  node: HTMLElement;
  show(value: ParamValue): void;
}

type Setter = (value: unknown) => void;

const sliderSteps = 1000;
/** Groups start unfolded until this many controls show. */
const fewRows = 4;
const controls = new WeakMap<Element, { owner: string; name: string; control: Control }>();
const folded = new Map<string, boolean>();

/** Stays as it was left when the panel is built again. */
export function rememberedFold(className: string, key: string, title: string, open: boolean, ...children: Child[]) {
  const made = fold(className, title, folded.get(key) ?? open, ...children);
  made.firstElementChild?.addEventListener("click", () => folded.set(key, !made.open));
  return made;
}

function fields(...children: Child[]): HTMLElement {
  return element("span", { className: "fields" }, ...children);
}

function numberField(param: Param, change: () => void, label = param.label): HTMLInputElement {
  return element("input", {
    type: "number",
    step: param.kind === "int" ? "1" : "any",
    ariaLabel: label,
    onchange: change,
  });
}

interface Scale {
  toValue(share: number): number;
  toShare(value: number): number;
}

/** Limits are often far above useful values, so the scale is bent until the default lies a third of the way along. */
function bentScale({ min, max, default: usual }: Param): Scale {
  const usualShare = (Number(usual) - min) / (max - min);
  const power = usualShare > 0 ? Math.max(1, Math.log(usualShare) / Math.log(1 / 3)) : 1;
  return {
    toValue: (share) => min + share ** power * (max - min),
    toShare: (value) => ((value - min) / (max - min)) ** (1 / power),
  };
}

/** A logarithmic range that starts at zero keeps zero at its end, and spans six decades below its top. */
function sliderScale(param: Param): Scale {
  const { min, max, logarithmic } = param;
  if (!logarithmic || min < 0) return bentScale(param);
  const least = min || max * 1e-6;
  return {
    toValue: (share) => (share ? least * (max / least) ** share : min),
    toShare: (value) => Math.log(Math.max(value, least) / least) / Math.log(max / least),
  };
}

function scalar(param: Param, set: Setter): Control {
  const scale = sliderScale(param);
  const field = numberField(param, () => set(field.valueAsNumber));
  const slider = element("input", { type: "range", min: "0", max: String(sliderSteps), ariaLabel: param.label });
  const sliderValue = () => {
    const value = scale.toValue(slider.valueAsNumber / sliderSteps);
    return Math.min(
      param.max,
      Math.max(param.min, param.kind === "int" ? Math.round(value) : Number(value.toPrecision(3))),
    );
  };
  const show = (value: ParamValue) => {
    const share = scale.toShare(value as number);
    field.value = param.kind === "int" ? String(value) : figure(value as number);
    slider.valueAsNumber = share * sliderSteps;
    slider.style.setProperty("--filled", `${100 * share}%`);
  };
  // What cannot change while running restarts the scene, so that waits for the end of the drag.
  slider.oninput = () => (param.live ? set : show)(sliderValue());
  slider.onchange = () => param.live || set(Number(field.value));
  return { node: fields(slider, field), show };
}

function vector(param: Param, set: Setter): Control {
  let values = [param.value].flat(2) as number[];
  const inputs = values.map((_, axis) =>
    numberField(param, () => set(values.with(axis, inputs[axis].valueAsNumber)), `${param.label} ${axis + 1}`),
  );
  const node = fields(...inputs);
  node.classList.toggle("corners", inputs.length > 4);
  const show = (value: ParamValue) => {
    values = [value].flat(2) as number[];
    for (const [axis, input] of inputs.entries()) input.value = figure(values[axis]);
  };
  return { node, show };
}

function hexOf(linear: number[]): string {
  const encode = (light: number) => (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);
  return `#${linear
    .map((light) =>
      Math.round(255 * encode(Math.min(light, 1)))
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;
}

function input(
  type: string,
  read: (input: HTMLInputElement) => unknown,
  write: (value: ParamValue) => object,
  set: Setter,
): Control {
  const made = element("input", { type });
  made.addEventListener(type === "color" ? "input" : "change", () => set(read(made)));
  return { node: fields(made), show: (value) => Object.assign(made, write(value)) };
}

function controlFor(param: Param, set: Setter): Control {
  const text = (field: HTMLInputElement) => field.value;
  switch (param.kind) {
    case "bool":
      return input(
        "checkbox",
        (field) => field.checked,
        (checked) => ({ checked }),
        set,
      );
    case "text":
      return input("text", text, (value) => ({ value }), set);
    case "int":
    case "float":
      return scalar(param, set);
    case "choice": {
      const node = select(param.choices, "", set);
      return { node, show: (value) => Object.assign(node, { value }) };
    }
    default:
      // A colour picker cannot go above white.
      if (param.kind !== "color" || param.max > 1) return vector(param, set);
      return input("color", text, (value) => ({ value: hexOf(value as number[]) }), set);
  }
}

function paramRow(owner: string, param: Param): HTMLElement {
  const set = guarded((value: unknown) => {
    try {
      if ([value].flat().some(Number.isNaN)) throw new Error(`${param.label} takes a number.`);
      app().set(`${owner}.${param.name}`, value);
    } finally {
      const now =
        app()
          .query("objects")
          .some((entry) => entry.name === owner) &&
        app()
          .query("panel", owner)
          .params.find(({ name }) => name === param.name);
      if (now) control.show(now.value);
    }
  });
  const control = controlFor(param, set);
  control.show(param.value);
  const notes = [
    param.help,
    !param.live && "Changing it restarts the scene.",
    param.keyed && "Changing it removes its keyframes.",
  ];
  const help = notes.filter(Boolean).join(" ");
  const label = element("span", {}, param.label, " ", element("small", {}, param.unit));
  const made = element(
    "label",
    { className: "row", title: help },
    label,
    control.node,
    element("small", { className: "help" }, help),
  );
  made.dataset.path = `${owner}.${param.name}`;
  controls.set(made, { owner, name: param.name, control });
  return made;
}

/** The controls of some settings or an object, folded by group. */
export function paramGroups(owner: string): Child[] {
  const { params, type } = app().query("panel", owner);
  const groups = [...new Set(params.map((param) => param.group))];
  return groups.flatMap((group, index) => {
    const rowsAbove = params.filter((param) => !param.advanced && groups.indexOf(param.group) < index).length;
    const rows = (advanced: boolean) =>
      params
        .filter((param) => param.group === group && param.advanced === advanced)
        .map((param) => paramRow(owner, param));
    const [key, more] = [`${type}/${group}`, rows(true)];
    const contents = [
      ...rows(false),
      more.length > 0 && rememberedFold("advanced", `${key}/advanced`, "Advanced", false, ...more),
    ];
    return group && groups.length > 1
      ? [rememberedFold("group", key, group, rowsAbove < fewRows, ...contents)]
      : contents;
  });
}

/** Shows the present values in every control under `root`, except one that is being edited. */
export function refreshControls(root: HTMLElement): void {
  const panels = new Map<string, Param[]>();
  for (const row of root.querySelectorAll(".row:not(:focus-within)")) {
    const { owner, name, control } = controls.get(row) ?? {};
    if (!owner) continue;
    if (!panels.has(owner)) panels.set(owner, app().query("panel", owner).params);
    const param = panels.get(owner)?.find((other) => other.name === name);
    if (param) control?.show(param.value);
  }
}
