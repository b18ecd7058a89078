import { Hearthglass } from "hearthglass";

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const glass = await Hearthglass.create({ canvas });
glass.load({
  version: 1,
  objects: [{ name: "ball", type: "body", shape: { sphere: 0.2 }, position: [0, 1, 0], restitution: 0.7 }],
});
canvas.ondblclick = () => glass.reset();
