// Stored scenes that another has replaced. Each is a scene file, under a key that holds the time.

const PREFIX = 'sweepcast-scene/earlier/';
const MOST_KEPT = 10;

export interface EarlierScene {
  replacedAt: Date;
  text: string;
}

/** Newest first. */
function keys(): string[] {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .sort()
    .reverse();
}

export function earlierScenes(): EarlierScene[] {
  try {
    return keys().map((key) => ({
      replacedAt: new Date(key.slice(PREFIX.length)),
      text: localStorage.getItem(key) ?? '',
    }));
  } catch {
    // A browser that blocks its storage has none.
    return [];
  }
}

export function setAside(text: string): void {
  const others = keys().filter((key) => localStorage.getItem(key) !== text);
  const kept = others.slice(0, MOST_KEPT - 1);
  for (const key of keys()) if (!kept.includes(key)) localStorage.removeItem(key);
  localStorage.setItem(PREFIX + new Date().toISOString(), text);
}
