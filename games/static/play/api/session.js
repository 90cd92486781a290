// Who is playing on this device, and what else the device remembers. Local storage holds the
// account, and a cookie stands in when that is erased.

const known = new Map();
const unsaved = new Set();

/**
 * What the browser refuses to store, or erases, lasts as long as the page.
 * @template {keyof Stored} Name @param {Name} name @returns {Stored[Name]}
 */
export function recall(name) {
  try {
    const stored = localStorage.getItem(`trey.${name}`);
    if (stored !== null && !unsaved.has(name)) known.set(name, JSON.parse(stored));
  } catch {
    // What this page knows will do.
  }
  return known.get(name) ?? null;
}

/** @template {keyof Stored} Name @param {Name} name @param {Stored[Name]} value */
export function remember(name, value) {
  known.set(name, value);
  try {
    localStorage.setItem(`trey.${name}`, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.add(name);
  }
}

const TIMEOUT_MS = 8000;

export const session = {
  /** Null for a spectator. */
  get player() {
    return recall("player");
  },
  /** @param {Account} account */
  begin({ id, name, token }) {
    remember("player", { id, name, token });
    return this.sync();
  },
  end() {
    remember("player", null);
  },

  /** Renew the cookie, or get the account back from it, and learn of a rename or a sign-out. */
  async sync() {
    const token = this.player?.token;
    const answer = await pageRequest("session").catch(() => {});
    // No answer says nothing; and meanwhile another tab may have signed in or out.
    if (answer !== undefined && token === this.player?.token) remember("player", answer);
  },
};

/**
 * The few things that the page's own server does for it, outside the API. Null for a 204.
 * @param {string} path @param {Pick<RequestInit, "method" | "body">} options
 */
export async function pageRequest(path, { method = "POST", body } = {}) {
  /** @type {Record<string, string>} */
  const headers = { "X-Requested-With": "trey-play" };
  if (session.player) headers.Authorization = `Bearer ${session.player.token}`;
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(`/play/${path}`, { method, headers, body, signal });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.status === 204 ? null : response.json();
}
