// Getting this device into an account, and out of it.

import { get, getAll, post, request } from "../api/client.js";
import { askThePage, session } from "../api/session.js";
import { isolated } from "../ui/names.js";

/** A form may have stood open while the device got an account. That account stays. */
export async function signUp(name) {
  if (!session.player) await session.sync();
  if (session.player) return;
  const player = await post("/players", { name });
  if (!session.player) await session.begin(player);
}

/** By a recovery code, a device code, or what an operator issued. False if the player thinks again. */
export async function signIn(code) {
  await session.sync();
  const before = session.player;
  if (before && !confirm(await replacing(before))) return false;
  const player = code.startsWith("trey_")
    ? { ...(await request("GET", "/players/me", { token: code })), token: code }
    : await request("POST", "/players/recover", {
        body: { code, label: deviceName() },
        token: null,
      });
  // The code is spent, so nothing may stop the new account from being kept.
  if (before && before.token !== player.token) await revokeOwnToken().catch(() => {});
  await session.begin(player);
  return true;
}

const replacing = async ({ name }) =>
  `This device is signed in as ${isolated(name)}. ${await whatIsLost()}Replace that account?`;

/** A warning, if this device is the only way into its account. */
export async function whatIsLost() {
  const [devices, recovery] = await Promise.all([
    getAll("/players/me/tokens"),
    get("/players/me/recovery-code"),
  ]);
  return devices.length > 1 || recovery.created_at
    ? ""
    : "It has no recovery code and no other device, so there will be no way back into it. ";
}

export async function signOut() {
  await revokeOwnToken();
  await forgetAccount();
}

export async function forgetAccount() {
  session.end();
  // The cookie's token is dead already, so a failure here does no harm.
  await askThePage("session", { method: "DELETE" }).catch(() => {});
}

async function revokeOwnToken() {
  const { id } = (await getAll("/players/me/tokens")).find((token) => token.current);
  await request("DELETE", `/players/me/tokens/${id}?keep_recovery_code=true`);
}

// Most browsers also claim to be those after them in these lists.
const BROWSERS = {
  Edg: "Edge",
  Firefox: "Firefox",
  FxiOS: "Firefox",
  CriOS: "Chrome",
  Chrome: "Chrome",
  Safari: "Safari",
};
const SYSTEMS = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];

function deviceName() {
  const claimed = (word) => navigator.userAgent.includes(word);
  const browser = BROWSERS[Object.keys(BROWSERS).find(claimed)] ?? "A browser";
  return [browser, SYSTEMS.find(claimed)].filter(Boolean).join(" on ");
}
