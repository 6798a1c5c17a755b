// Stored scenes that another has replaced. Each is a scene file, under a key that holds the time.

const PREFIX = 'sweepcast-scene/earlier/';
const MOST_KEPT = 10;

export interface EarlierScene {
  key: string;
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
      key,
      replacedAt: new Date(key.slice(PREFIX.length)),
      text: localStorage.getItem(key) ?? '',
    }));
  } catch {
    // A browser that blocks its storage has none.
    return [];
  }
}

/** Throws if there is no room, and then changes nothing. */
export function setAside(text: string): void {
  const before = keys().map((key) => [key, localStorage.getItem(key) ?? '']);
  const kept = before.filter(([, other]) => other !== text).slice(0, MOST_KEPT - 1);
  const dropped = before.filter((item) => !kept.includes(item));
  for (const [key] of dropped) localStorage.removeItem(key);
  try {
    localStorage.setItem(PREFIX + new Date().toISOString(), text);
  } catch (error) {
    for (const [key, other] of dropped) localStorage.setItem(key, other);
    throw error;
  }
}

export function forget({ key }: EarlierScene): void {
  localStorage.removeItem(key);
}
