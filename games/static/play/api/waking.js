/** Calls `action` when the phone is unlocked, returns to this page or finds a network again. */
export function onWaking(action, signal) {
  const ifSeen = () => document.hidden || action();
  document.addEventListener("visibilitychange", ifSeen, { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && action(), { signal });
  addEventListener("online", () => action(), { signal });
}
