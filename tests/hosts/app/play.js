// What every host is asked to do: one step and one pick.

/** Looks down z from z = 10, and sees 20 units across. */
const camera = {
  view: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -10, 1],
  projection: [0.1, 0, 0, 0, 0, 0.1, 0, 0, 0, 0, -0.0625, 0, 0, 0, -1, 1],
  viewport: { width: 200, height: 200 },
};

export function play(World) {
  const world = new World();
  world.add({ type: 'sphere', radius: 1, position: [0, 1, 0], data: 'ball' });
  world.add({ type: 'box', size: [10, 1, 10], static: true, data: 'floor' });
  const began = [...world.step().began].map((id) => world.data(id));
  const { id, point } = world.pick(100, 90, camera);
  return { began, picked: world.data(id), z: Number(point.z.toFixed(3)) };
}
