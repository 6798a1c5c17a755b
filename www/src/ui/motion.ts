/** Scenes open paused for those who ask for less motion. */
export const prefersStillness = matchMedia('(prefers-reduced-motion)').matches;
