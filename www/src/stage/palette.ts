import { Color } from 'three';

/** The page and the scene share the colours of `styles/theme.css`. */
export function themeValue(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

const NAMES = [
  'line',
  'text',
  'muted',
  'static',
  'idle',
  'sensor',
  'near',
  'touching',
  'selected',
  'axis-x',
  'axis-y',
  'axis-z',
] as const;

export type ColourName = (typeof NAMES)[number];

const colours = NAMES.map((name) => [name, new Color(themeValue(name))]);

export const palette = Object.fromEntries(colours) as Record<ColourName, Color>;
