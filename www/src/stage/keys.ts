import { Vector3 } from 'three';
import type { Shortcut } from '../ui/shortcuts.ts';
import type { Rig } from './rig.ts';

const TURN = Math.PI / 12;
const ZOOM = 0.85;
const NUDGE = 0.25;

export function cameraShortcuts({ orbit }: Rig): Shortcut[] {
  return [
    {
      label: 'Orbit',
      shown: 'Arrows',
      keys: {
        ArrowLeft: () => orbit.rotateLeft(TURN),
        ArrowRight: () => orbit.rotateLeft(-TURN),
        ArrowUp: () => orbit.rotateUp(TURN),
        ArrowDown: () => orbit.rotateUp(-TURN),
      },
    },
    {
      label: 'Zoom',
      shown: '+ and −',
      keys: {
        '(\\+|=)': () => orbit.dollyIn(ZOOM),
        'Shift+(\\+|=)': () => orbit.dollyIn(ZOOM),
        '-': () => orbit.dollyOut(ZOOM),
      },
    },
  ];
}

/** The keyboard's stand-in for dragging. Each step is along the world axis that looks most like the key's arrow. */
export function nudgeShortcuts(rig: Rig, what: string, move: (step: Vector3) => void): Shortcut[] {
  const nudge = (right: number, up: number, away: number) => () => {
    const quarterTurns = Math.round(rig.orbit.getAzimuthalAngle() / (Math.PI / 2));
    const step = new Vector3(right, up, -away).applyAxisAngle(new Vector3(0, 1, 0), (quarterTurns * Math.PI) / 2);
    move(step.round().multiplyScalar(NUDGE));
  };
  return [
    {
      label: `Move ${what} across, up and down`,
      shown: 'Shift + arrows',
      keys: {
        'Shift+ArrowLeft': nudge(-1, 0, 0),
        'Shift+ArrowRight': nudge(1, 0, 0),
        'Shift+ArrowUp': nudge(0, 1, 0),
        'Shift+ArrowDown': nudge(0, -1, 0),
      },
    },
    { label: `Move ${what} away and back`, shown: 'A and Z', keys: { a: nudge(0, 0, 1), z: nudge(0, 0, -1) } },
  ];
}
