// One GPUDevice for both libraries. Hearthglass draws into a texture with three.js's camera, and three.js shows that
// texture behind its own meshes. Nothing is copied. Depth is not shared, so those meshes are always in front.
import { Hearthglass, requestDevice } from "hearthglass";
import { screenUV, texture } from "three/tsl";
import * as THREE from "three/webgpu";

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const device = await requestDevice();
const glass = await Hearthglass.create({ device, scene: new URLSearchParams(location.search).get("scene") ?? "torch" });
const renderer = await new THREE.WebGPURenderer({ canvas, device }).init();
const [width, height] = [canvas.clientWidth, canvas.clientHeight];
renderer.setSize(width, height, false);

const renderAttachment = 0x10;
const textureBinding = 0x4;
const picture = device.createTexture({
  size: [width, height],
  format: "rgba8unorm-srgb",
  usage: renderAttachment | textureBinding,
});
const scene = new THREE.Scene();
scene.backgroundNode = texture(new THREE.ExternalTexture(picture), screenUV);

// Start from the scene's own camera.
glass.update();
const { position, target, fov } = glass.query("view");
const centre = new THREE.Vector3(...target);
const arm = new THREE.Vector3(...position).sub(centre);
const camera = new THREE.PerspectiveCamera(fov, width / height, arm.length() / 50, arm.length() * 50);
camera.coordinateSystem = THREE.WebGPUCoordinateSystem;
camera.updateProjectionMatrix();

const knot = new THREE.Mesh(new THREE.TorusKnotGeometry(1, 0.3), new THREE.MeshNormalNodeMaterial());
knot.scale.setScalar(arm.length() / 30);
knot.position.set(-arm.length() / 6, 0, -arm.length() / 1.5);
scene.add(camera.add(knot));

async function frame(milliseconds: number): Promise<void> {
  camera.position
    .copy(arm)
    .applyAxisAngle(THREE.Object3D.DEFAULT_UP, milliseconds / 6000)
    .add(centre);
  camera.lookAt(centre);
  camera.updateMatrixWorld();
  knot.rotation.y = milliseconds / 1000;
  glass.update();
  glass.drawInto(picture, { view: camera.matrixWorldInverse.elements, projection: camera.projectionMatrix.elements });
  renderer.render(scene, camera);
  // Waiting here keeps a slow GPU from falling ever further behind.
  await device.queue.onSubmittedWorkDone();
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
