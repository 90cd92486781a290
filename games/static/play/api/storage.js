// What this device remembers. What the browser refuses or erases lasts as long as the page.

const known = new Map();
const unsaved = new Set();

export function recall(name) {
  try {
    const stored = localStorage.getItem(`trey.${name}`);
    if (stored !== null && !unsaved.has(name)) known.set(name, JSON.parse(stored));
  } catch {
    // What this page knows will do.
  }
  return known.get(name) ?? null;
}

export function remember(name, value) {
  known.set(name, value);
  try {
    localStorage.setItem(`trey.${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.add(name);
  }
}
