// A game that uses every kind of shape and result. All its state is in the world, and its own arithmetic is the same in
// every engine: no sines, and no powers. It imports nothing, so that any host can run it.

const FRAMES = 120;
const MIDDLE = 60;
const HEROES = [1, 2, 3];
const CAMERA = {
  view: [1, 0, 0, 0, 0, 0.6, 0.8, 0, 0, -0.8, 0.6, 0, 0, 0, -30, 1],
  projection: [1.3, 0, 0, 0, 0, 1.7, 0, 0, 0, 0, -1.002, -1, 0, 0, -0.2002, 0],
  viewport: { width: 800, height: 600 },
};

function diceFor(frame) {
  let state = Math.imul(frame + 2, 0x9e3779b9);
  const roll = (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + ((high - low) * state) / 0x100000000;
  };
  const list = (length, low, high) => Array.from({ length }, () => roll(low, high));
  const place = () => [roll(-9, 9), roll(0.5, 3), roll(-9, 9)];
  return { roll, list, place, pick: (choices) => choices[Math.floor(roll(0, choices.length))] };
}

function anything({ roll, list, place, pick }) {
  const shape = pick([
    { type: 'sphere', radius: roll(0.2, 0.8) },
    { type: 'box', size: list(3, 0.3, 1.5) },
    { type: 'aabb', min: list(3, -1, 0), max: list(3, 0, 1) },
    { type: 'capsule', radius: 0.3, length: roll(0, 1) },
    { type: 'cylinder', radius: 0.5, height: roll(0.2, 1) },
    { type: 'convex', points: list(36, -0.8, 0.8) },
    { type: 'segment', start: list(3, -1, 0), end: list(3, 0, 1) },
  ]);
  return { ...shape, position: place(), rotation: list(4, -1, 1), scale: list(3, 0.7, 1.3), data: roll(0, 1) };
}

function build(world) {
  const dice = diceFor(-1);
  for (const id of HEROES) world.add({ type: 'capsule', radius: 0.4, length: 1, position: [3 * id - 6, 3, 0] });
  world.add({ type: 'box', size: [4, 0.5, 4], position: [0, 1, 0] });
  const fixtures = [
    { type: 'heightfield', heights: dice.list(144, 0, 0.6), rows: 12, columns: 12, size: [24, 1, 24] },
    { type: 'mesh', vertices: dice.list(90, -3, 3), position: [6, 1, 6] },
    { type: 'halfspace', normal: [0, 1, 0.01], distance: -1 },
    { type: 'plane', normal: [1, 0, 0.2], distance: 8 },
    { type: 'ray', origin: [-9, 1.5, -9], direction: [1, 0, 0.9] },
    ...Array.from({ length: 60 }, () => anything(dice)),
  ];
  for (const fixture of fixtures) world.add({ ...fixture, static: true });
  for (let i = 0; i < 150; i++) world.add({ ...anything(dice), swept: i % 10 === 0, sensor: i % 7 === 0 });
}

function changeThings(world, frame, dice) {
  const others = [...world.ids()].filter((id) => id > 9);
  world.setTransform(4, [0, 1 + frame / 200, 0], [0, frame / 300, 0, 1]);
  for (const id of others.filter((id) => !world.get(id).static)) {
    const { x, y, z } = world.getPosition(id);
    const speed = world.get(id).swept ? 2 : 0.02;
    world.setTransform(id, [x + dice.roll(-speed, speed), y, z + dice.roll(-speed, speed)]);
  }
  if (frame % 5 !== 0) return;
  world.remove(dice.pick(others));
  world.add({ ...anything(dice), static: frame % 15 === 0 });
}

/** Returns all that the world said. */
function playFrame(world, frame) {
  const dice = diceFor(frame);
  changeThings(world, frame, dice);
  const gait = { stepHeight: 0.3, snapToGround: 0.2 };
  const moves = HEROES.map((id) => world.move(id, [dice.roll(-0.2, 0.2), -0.2, dice.roll(-0.2, 0.2)], gait));
  const step = world.update(0.035);
  const pairs = Array.from({ length: (step?.pairs.length ?? 0) / 2 }, (_, i) => step.pairs.slice(2 * i, 2 * i + 2));
  const hits = [
    ...world.raycastAll(dice.place(), dice.list(3, -1, 1)),
    ...world.nearestMany(dice.place(), 3),
    world.pick(dice.roll(200, 600), dice.roll(150, 450), CAMERA),
    world.shapecast({ type: 'box', size: [1, 1, 1], position: dice.place() }, dice.list(3, -1, 1)),
  ];
  return {
    events: step && [...step.began, 0, ...step.ended].map((id) => [id, world.data(id)]),
    contacts: step && [...world.contacts(step.pairs)],
    impacts: pairs.flatMap(([a, b]) => world.impact(a, b) ?? []),
    selected: world.pickRect(300, 200, dice.roll(300, 500), 400, CAMERA),
    overlapping: world.overlap({ type: 'sphere', radius: 2, position: dice.place() }),
    moves,
    hits,
  };
}

const play = (world, from, to) => Array.from({ length: to - from }, (_, i) => playFrame(world, from + i));

/** JSON prints every number with enough digits to tell it from any other. */
async function hashOf(frames) {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify(frames)));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** The hash of the game as first played, and with its second half played again in the same world and in another. */
export async function playScriptedGame(World) {
  const [world, other] = [new World(), new World({ tickRate: 7 })];
  build(world);
  const firstHalf = play(world, 0, MIDDLE);
  const state = world.save();
  const finish = (side) => [...firstHalf, ...play(side, MIDDLE, FRAMES)];
  const frames = finish(world);
  build(other);
  play(other, 1000, 1010);
  for (const side of [world, other]) side.load(state);
  const count = (kind) => frames.flatMap((frame) => frame[kind] ?? []).length;
  return {
    hashes: await Promise.all([frames, finish(world), finish(other)].map(hashOf)),
    counts: Object.fromEntries(Object.keys(frames[0]).map((kind) => [kind, count(kind)])),
  };
}
