// Plays Walk on a clock that only the test advances, so that a slow machine plays it as a fast one does.

import assert from 'node:assert/strict';

/** The longest frame that the stage accepts, and so the fewest to draw. */
const FRAME_SECONDS = 0.1;

/** A closed room, 20 by 20, whose faces look inwards. `unit` is how many of the file's units make a metre. */
export function roomObj({ height = 4, unit = 1, away = 0 } = {}) {
  const ring = (y) => [
    [-10, y, -10],
    [-10, y, 10],
    [10, y, 10],
    [10, y, -10],
  ];
  const corners = [0, height].flatMap(ring).map((corner) => corner.map((metres) => unit * (metres + away)));
  const faces = ['1 2 3 4', '8 7 6 5', '1 5 6 2', '2 6 7 3', '3 7 8 4', '4 8 5 1'];
  return [...corners.map((corner) => `v ${corner.join(' ')}`), ...faces.map((face) => `f ${face}`)].join('\n');
}

/** Closed boxes whose faces look outwards, each given by its least and greatest corner. One with no height is a quad. */
export function boxesObj(boxes, unit = 1) {
  const lines = boxes.flatMap(([[x0, y0, z0], [x1, y1, z1]]) => {
    const ring = (y) => [
      [x0, y, z0],
      [x0, y, z1],
      [x1, y, z1],
      [x1, y, z0],
    ];
    const corners = [y0, y1].flatMap(ring).map((corner) => `v ${corner.map((metres) => unit * metres).join(' ')}`);
    const faces = ['-4 -3 -2 -1', '-5 -6 -7 -8', '-7 -3 -4 -8', '-6 -2 -3 -7', '-5 -1 -2 -6', '-8 -4 -1 -5'];
    return [...corners, ...faces.slice(0, y0 === y1 ? 1 : 6).map((face) => `f ${face}`)];
  });
  return lines.join('\n');
}

/** A square of ground whose top is at y = 0. */
export function slab(width, thickness = 0) {
  return [
    [-width / 2, -thickness, -width / 2],
    [width / 2, 0, width / 2],
  ];
}

/** Four walls and a ceiling, 20 by 20 and with no door, to stand on a `slab`. */
export function house(height = 4) {
  const box = (x0, z0, x1, z1, y0 = 0, y1 = height) => [
    [x0, y0, z0],
    [x1, y1, z1],
  ];
  const walls = [-10, 9.5].flatMap((at) => [box(at, -10, at + 0.5, 10), box(-10, at, 10, at + 0.5)]);
  return [...walls, box(-10, -10, 10, 10, height, height + 0.5)];
}

/** Frames still come, but the time that they are told stands still, unless `owedFrames` has some to pay out. */
function holdTheClock(frameSeconds) {
  const request = requestAnimationFrame;
  let [realTime, time] = [0, 0];
  window.owedFrames = 0;
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      if (now !== realTime && window.owedFrames > 0) {
        window.owedFrames--;
        time += 1000 * frameSeconds;
      }
      realTime = now;
      callback(time);
    });
}

/** `open` is what `setUpPlayground` returns. The sandbox is played in the same way. */
export async function openWalk(open, options, address = '#/walk') {
  const prepare = (page) => page.addInitScript(holdTheClock, FRAME_SECONDS);
  return new Walk(await open(address, { ...options, prepare }));
}

class Walk {
  constructor(playground) {
    this.playground = playground;
    this.page = playground.page;
  }

  /** Lets this much of the game's time pass, and returns all that the page then says of it. */
  async play(seconds = 0) {
    const shown = await this.page.evaluate(
      async (frames) => {
        window.owedFrames = frames;
        do await new Promise(requestAnimationFrame);
        while (window.owedFrames > 0);
        const texts = (selector, read) => [...document.querySelectorAll(selector)].map(read);
        return [
          ...texts('[aria-label=Collisions] dt', (term) => [term.textContent, term.nextElementSibling.textContent]),
          ...texts('.scoreboard span', (tally) => [tally.title, tally.textContent]),
        ];
      },
      Math.round(seconds / FRAME_SECONDS),
    );
    const state = Object.fromEntries(shown);
    const [x, y, z] = state.Position.split(', ').map(Number);
    return { ...state, x, y, z };
  }

  /** Returns the state at each frame, up to the first that passes. */
  async until(isDone, mostSeconds = 10) {
    const states = [];
    do {
      assert.ok(states.length * FRAME_SECONDS < mostSeconds, `never ${isDone}: ${JSON.stringify(states.at(-1))}`);
      states.push(await this.play(FRAME_SECONDS));
    } while (!isDone(states.at(-1)));
    return states;
  }

  async holdUntil(key, isDone) {
    await this.page.keyboard.down(key);
    const states = await this.until(isDone);
    await this.page.keyboard.up(key);
    return states;
  }

  /** Steers towards a point with W, A, S and D, while looking along `yaw`. Returns the first state that passes. */
  async headFor({ x, z }, yaw, isDone) {
    let state = await this.play();
    for (let frame = 0; !isDone(state); frame++) {
      assert.ok(frame < 100, `never ${isDone}: ${JSON.stringify(state)}`);
      const turn = Math.atan2(state.x - x, state.z - z) - yaw;
      const key = ['KeyW', 'KeyA', 'KeyS', 'KeyD'].at(Math.round(turn / (Math.PI / 2)) % 4);
      state = await this.hold(key, FRAME_SECONDS);
    }
    return state;
  }

  async hold(key, seconds) {
    await this.playground.holding(key, () => this.play(seconds));
    return this.play();
  }
}
