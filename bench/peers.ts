// Times the scene of bodies-10k, 625 columns of 16 unit boxes with sleeping off, in two CPU engines on one core.
// usage: node bench/peers.ts
import { cpus } from "node:os";
import rapier from "@dimforge/rapier3d-simd-compat";
import startJolt from "jolt-physics";

type Place = [x: number, y: number, z: number];
/** Takes one 60 Hz step, and gives the height of the last box. */
type Step = () => number;

const places: Place[] = Array.from({ length: 10_000 }, (_, i) => [
  2 * (i % 25) - 24,
  Math.floor(i / 625) + 0.5,
  2 * (Math.floor(i / 25) % 25) - 24,
]);

async function inRapier(): Promise<Step> {
  await rapier.init();
  const world = new rapier.World({ x: 0, y: -9.81, z: 0 });
  world.createCollider(rapier.ColliderDesc.cuboid(100, 1, 100).setTranslation(0, -1, 0));
  const boxes = places.map((place) => {
    const box = world.createRigidBody(
      rapier.RigidBodyDesc.dynamic()
        .setTranslation(...place)
        .setCanSleep(false),
    );
    world.createCollider(rapier.ColliderDesc.cuboid(0.5, 0.5, 0.5), box);
    return box;
  });
  return () => {
    world.step();
    return boxes[boxes.length - 1].translation().y;
  };
}

async function inJolt(): Promise<Step> {
  const jolt = await startJolt();
  const pairs = new jolt.ObjectLayerPairFilterTable(1);
  pairs.EnableCollision(0, 0);
  const layers = new jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, new jolt.BroadPhaseLayer(0));
  const settings = new jolt.JoltSettings();
  settings.mMaxBodies = 10_240;
  settings.mMaxContactConstraints = 10_240;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  const world = new jolt.JoltInterface(settings);
  const bodies = world.GetPhysicsSystem().GetBodyInterface();
  const add = (
    shape: InstanceType<typeof jolt.Shape>,
    place: Place,
    motion: number,
  ): InstanceType<typeof jolt.Body> => {
    const recipe = new jolt.BodyCreationSettings(
      shape,
      new jolt.RVec3(...place),
      jolt.Quat.prototype.sIdentity(),
      motion,
      0,
    );
    recipe.mAllowSleeping = false;
    const body = bodies.CreateBody(recipe);
    bodies.AddBody(body.GetID(), jolt.EActivation_Activate);
    return body;
  };
  add(new jolt.BoxShape(new jolt.Vec3(100, 1, 100)), [0, -1, 0], jolt.EMotionType_Static);
  const cube = new jolt.BoxShape(new jolt.Vec3(0.5, 0.5, 0.5));
  const boxes = places.map((place) => add(cube, place, jolt.EMotionType_Dynamic));
  world.GetPhysicsSystem().OptimizeBroadPhase();
  return () => {
    world.Step(1 / 60, 1);
    return boxes[boxes.length - 1].GetPosition().GetY();
  };
}

console.log(`One core of ${cpus()[0].model}, WebAssembly under Node ${process.version}`);
for (const [name, start] of [
  ["Rapier", inRapier],
  ["Jolt", inJolt],
] as const) {
  const step = await start();
  for (let i = 0; i < 60; i++) step();
  // Processor time, so that other programs on the machine do not count.
  const before = process.cpuUsage();
  let top = 0;
  for (let i = 0; i < 120; i++) top = step();
  const { user, system } = process.cpuUsage(before);
  console.log(
    `${name}: ${((user + system) / 120_000).toFixed(1)} ms a step; the top box has sunk ${(1000 * (15.5 - top)).toFixed(0)} mm`,
  );
}
