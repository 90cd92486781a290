// Server-Sent Events that outlast a lost connection, even one that is lost with no error.

import { API, post } from "./client.js";
import { onBeingLeftBehind, onWaking } from "./waking.js";

const LONGEST_WAIT_MS = 15_000;
/** How long the first heartbeat, which is sent at once, may take. */
const OPENING_MS = 6000;
/** A stream is dead once a heartbeat is half as late again as it should be, and this much more. */
const GRACE_MS = 2000;

/**
 * Calls `handlers[name](data)` for each message until `signal` aborts, and `handlers.connected`
 * with true or false as the connection comes and goes. `query()` says where to resume. Unless the
 * stream is `open` to anyone it takes a ticket, since an EventSource cannot send the token.
 *
 * An EventSource gives up for good on an answer such as 503, so we do the reconnecting.
 */
export function listen({ path, open, query = () => ({}) }, { connected, ...handlers }, signal) {
  let source, timer, ticket;
  let [tries, failures, silence] = [0, 0, OPENING_MS];

  function hangUp() {
    tries += 1;
    source?.close();
    clearTimeout(timer);
  }

  function expectWord() {
    clearTimeout(timer);
    timer = setTimeout(retry, silence);
  }

  async function connect() {
    hangUp();
    const thisTry = tries;
    silence = OPENING_MS;
    if (!open) ticket ??= (await post(`${path}/ticket`).catch(() => null))?.ticket;
    if (thisTry !== tries) return;
    if (!open && !ticket) return retry();
    const parameters = { ...query(), heartbeat: true, ...(ticket && { ticket }) };
    source = new EventSource(`${API}${path}/stream?${new URLSearchParams(parameters)}`);
    source.onerror = () => {
      // Refused outright, which a ticket whose token is revoked would be for ever.
      if (source.readyState === EventSource.CLOSED) ticket = undefined;
      retry();
    };
    source.onopen = () => {
      failures = 0;
      connected?.(true);
    };
    const heartbeat = ({ seconds }) => (silence = seconds * 1500 + GRACE_MS);
    for (const [name, handle] of Object.entries({ ...handlers, heartbeat })) {
      source.addEventListener(name, (message) => {
        handle(JSON.parse(message.data));
        if (thisTry === tries) expectWord();
      });
    }
    expectWord();
  }

  function retry() {
    hangUp();
    connected?.(false);
    // The random part keeps a room full of phones from all coming back at once.
    const wait = Math.min(500 * 2 ** failures++, LONGEST_WAIT_MS);
    timer = setTimeout(connect, wait * (0.5 + Math.random() / 2));
  }

  if (signal.aborted) return;
  signal.addEventListener("abort", hangUp);
  // Each scan of a QR code opens a tab, and over HTTP/1.1 six streams would stall them all.
  onBeingLeftBehind(hangUp, signal);
  onWaking(connect, signal);
  connect();
}

/** The player's own stream: `invitation`, `turn` and `ended` messages, each with the match. */
export const listenAsPlayer = (handlers, signal) =>
  listen({ path: "/players/me", query: () => ({ ended: true }) }, handlers, signal);
