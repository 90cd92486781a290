// Signing up, in and out: the two screens, their forms, and the requests behind them.

import { get, getAll, post, request } from "../api/client.js";
import { pageRequest, session } from "../api/session.js";
import { go, reopen } from "../router.js";
import { aside, CODE, card, NAME, textForm } from "../ui/controls.js";
import { thrown } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { isolated } from "../ui/words.js";

/**
 * The first visit: a name is all that signing up takes.
 * @param {Stage} stage
 */
export function welcomeScreen({ show }) {
  show(
    "Welcome",
    h(
      "div",
      { class: "column" },
      h(
        "div",
        { class: "felt hero" },
        h(
          "div",
          { "aria-hidden": true },
          thrown([3, 1, 3, 5, 3], "hero", (face) => ({ zero: face === 3 })),
        ),
        h("h1", {}, "Pull up a chair"),
        h("p", {}, "Threes and Three Man, round one phone or on a phone each."),
      ),
      h(
        "section",
        { class: "card" },
        aside("No password and no email: this device remembers you."),
        signUpForm(),
      ),
    ),
  );
}

/**
 * Where a device code's QR code leads. Opening it does nothing until the player says so.
 * @param {Stage} stage
 */
export function signInScreen({ query, show }) {
  const home = () => {
    // The code must not stay in the browser's history.
    history.replaceState(null, "", "#/");
    go("");
  };
  const { player } = session;
  show(
    "Sign in",
    h(
      "div",
      { class: "column" },
      h("h1", {}, "Sign in on this device"),
      player && h("p", {}, `It is signed in as ${isolated(player.name)} at the moment.`),
      card("Your code", signInForm(home, query.get("code"))),
    ),
  );
}

/** @param {Action} then @param {string} value */
const signInForm = (then = reopen, value = null) => [
  textForm("Recovery or device code", { ...CODE, value }, "Sign in", async (code) => {
    if (await signIn(code)) then();
  }),
  aside("On your other device, “Add a device” under Account gives a code."),
];

/** Goes wherever a name is asked for, or a player on a new phone would make a second account. */
export const signInOffer = () =>
  h(
    "details",
    {},
    h("summary", {}, "I already play on another device, or have a recovery code"),
    signInForm(),
  );

export const signUpForm = () => [
  textForm("Your name", { ...NAME, autocomplete: "nickname" }, "Start playing", (name) =>
    signUp(name).then(reopen),
  ),
  signInOffer(),
];

/**
 * A form may have stood open while the device got an account. That account stays.
 * @param {string} name
 */
export async function signUp(name) {
  if (!session.player) await session.sync();
  if (session.player) return;
  const player = await post("/players", { name });
  if (!session.player) await session.begin(player);
}

/**
 * By a recovery code, a device code, or what an operator issued. False if the player thinks again.
 * @param {string} code
 */
async function signIn(code) {
  await session.sync();
  const before = session.player;
  if (before && !confirm(await replaceQuestion(before))) return false;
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

/** @param {Account} account */
const replaceQuestion = async ({ name }) =>
  `This device is signed in as ${isolated(name)}. ${await lockoutWarning()}Replace that account?`;

/** A warning, if this device is the only way into its account. */
export async function lockoutWarning() {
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
  await pageRequest("session", { method: "DELETE" }).catch(() => {});
}

async function revokeOwnToken() {
  const { id } = (await getAll("/players/me/tokens")).find((token) => token.current);
  await request("DELETE", `/players/me/tokens/${id}?keep_recovery_code=true`);
}

// Most browsers also claim to be those after them in these lists.
/** @type {Record<string, string>} */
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
  /** @param {string} word */
  const claimed = (word) => navigator.userAgent.includes(word);
  const browser = BROWSERS[Object.keys(BROWSERS).find(claimed)] ?? "A browser";
  return [browser, SYSTEMS.find(claimed)].filter(Boolean).join(" on ");
}
