import type { Vec3 } from 'sweepcast';

const DECIMAL = new Intl.NumberFormat('en', {
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
  useGrouping: false,
  signDisplay: 'negative',
});

export function count(value: number): string {
  return value.toLocaleString('en');
}

/** With a noun that takes an s. */
export function counted(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? '' : 's'}`;
}

export function decimal(value: number): string {
  return DECIMAL.format(value);
}

export function point({ x, y, z }: Vec3): string {
  return [x, y, z].map(decimal).join(', ');
}

/** Drops the digits that dragging and float arithmetic leave behind. */
export function rounded(value: number, places: number): number {
  return Number(value.toFixed(places)) + 0;
}

export function allRounded<Numbers extends number[]>(values: Numbers, places: number): Numbers {
  return values.map((value) => rounded(value, places)) as Numbers;
}

/** A key in tinykeys's notation, as people write it. */
export function keyName(key: string): string {
  return key
    .replace('$mod', navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl')
    .replace(/Digit|Key/, '')
    .replaceAll('+', ' + ');
}
