// Who is playing on this device. Local storage says, and a cookie stands in when that is erased.

import { recall, remember } from "./storage.js";

const PATIENCE_MS = 8000;

export const session = {
  /** `{id, name, token}`, or null for a spectator. */
  get player() {
    return recall("player");
  },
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
    const answer = await askThePage("session").catch(() => undefined);
    // No answer says nothing; and meanwhile another tab may have signed in or out.
    if (answer !== undefined && token === this.player?.token) remember("player", answer);
  },
};

/** The few things that the page's own server does for it, outside the API. Null for a 204. */
export async function askThePage(path, { method = "POST", body } = {}) {
  const headers = { "X-Requested-With": "trey-play" };
  if (session.player) headers.Authorization = `Bearer ${session.player.token}`;
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const response = await fetch(path, { method, headers, body, signal });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.status === 204 ? null : response.json();
}
