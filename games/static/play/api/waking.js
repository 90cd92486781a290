// When this page comes to the player's notice, and when another tab takes its place.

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

/** Calls `action` when this tab is hidden and another is looked at. */
export const onBeingLeftBehind = (action, signal) =>
  tabs.addEventListener("message", () => leftBehind && action(), { signal });

/** Calls `action` when the phone is unlocked, returns to this page or finds a network again. */
export function onWaking(action, signal) {
  document.addEventListener("visibilitychange", () => document.hidden || action(), { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && action(), { signal });
  addEventListener("online", () => leftBehind || action(), { signal });
}
