// Server-Sent Events that outlast a lost connection, even one that is lost with no error, and the
// events that tell a stream when its tab is hidden or wakes.

import { API, orNull, post } from "./client.js";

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
 *
 * @param {{path: `/${"matches" | "leagues"}/${string}` | "/players/me", open?: boolean,
 *   query?: () => object}} stream
 * @param {StreamHandlers} handlers @param {AbortSignal} signal
 */
export function listen({ path, open, query = () => ({}) }, { connected, ...handlers }, signal) {
  /** @type {EventSource} */
  let source;
  /** @type {string} */
  let ticket;
  let timer = 0;
  let [tries, failures, silence] = [0, 0, OPENING_MS];

  function hangUp() {
    tries += 1;
    source?.close();
    clearTimeout(timer);
  }

  function resetSilenceTimer() {
    clearTimeout(timer);
    timer = setTimeout(retry, silence);
  }

  async function connect() {
    hangUp();
    const thisTry = tries;
    silence = OPENING_MS;
    if (!open) ticket ??= (await orNull(post(`${path}/ticket`)))?.ticket;
    if (thisTry !== tries) return;
    if (!open && !ticket) return retry();
    const parameters = { ...query(), heartbeat: "true", ...(ticket && { ticket }) };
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
    /** @param {{seconds: number}} message */
    const heartbeat = ({ seconds }) => (silence = seconds * 1500 + GRACE_MS);
    for (const [name, handle] of Object.entries({ ...handlers, heartbeat })) {
      source.addEventListener(name, (message) => {
        handle(JSON.parse(message.data));
        if (thisTry === tries) resetSilenceTimer();
      });
    }
    resetSilenceTimer();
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
  onOtherTabShown(hangUp, signal);
  onWaking(connect, signal);
  connect();
}

/**
 * The player's own stream: `invitation`, `turn` and `ended` messages, each with the match.
 * @param {StreamHandlers} handlers @param {AbortSignal} signal
 */
export const listenAsPlayer = (handlers, signal) =>
  listen({ path: "/players/me", query: () => ({ ended: true }) }, handlers, signal);

const tabs = new BroadcastChannel("trey.tabs");
let leftBehind = false;

function noteIfSeen() {
  if (document.hidden) return;
  leftBehind = false;
  tabs.postMessage("seen");
}

tabs.addEventListener("message", () => (leftBehind = document.hidden));
document.addEventListener("visibilitychange", noteIfSeen);
noteIfSeen();

/**
 * Calls `action` when this tab is hidden and another is looked at.
 * @param {Action} action @param {AbortSignal} signal
 */
const onOtherTabShown = (action, signal) =>
  tabs.addEventListener("message", () => leftBehind && action(), { signal });

/**
 * Calls `action` when the phone is unlocked, returns to this page or finds a network again.
 * @param {Action} action @param {AbortSignal} signal
 */
export function onWaking(action, signal) {
  document.addEventListener("visibilitychange", () => document.hidden || action(), { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && action(), { signal });
  addEventListener("online", () => leftBehind || action(), { signal });
}
