import { Color } from 'three';

function themeColour(name: string): Color {
  return new Color(getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim());
}

export const palette = {
  background: themeColour('background'),
  line: themeColour('line'),
  idle: themeColour('idle'),
  touching: themeColour('touching'),
  selected: themeColour('selected'),
};
