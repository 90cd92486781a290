// Signing up, in and out: the two screens, their forms, and the requests behind them.

import { get, getAll, Problem, post, request } from "../api/client.js";
import { pageRequest, session } from "../api/session.js";
import { go, reopen } from "../router.js";
import { aside, CODE, card, NAME, textForm } from "../ui/controls.js";
import { thrown } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { isolated } from "../ui/words.js";

const WHERE_TO_GET_ONE =
  "Open Trey where you already play: on another device, or from this phone’s home screen. " +
  "There, “Add a device” under Account gives a code.";
const FOR_AN_APP = "That one is for an app. Under Account, “Add a device” gives the right kind.";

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
  aside(WHERE_TO_GET_ONE),
];

/**
 * Goes wherever a name is asked for, or a player would make a second account. An iPhone opens a QR
 * code in Safari, which shares no storage with the installed app.
 */
export const signInOffer = (label = "I already play") =>
  h(
    "details",
    { class: "sign-in" },
    h("summary", { class: "button" }, label),
    h("div", { class: "stack" }, signInForm()),
  );

export const signUpForm = (verb = "Start playing") => [
  textForm("Your name", { ...NAME, autocomplete: "nickname" }, verb, (name) =>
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
  const player = await (code.startsWith("trey_") ? accountOfToken : accountOfCode)(code);
  // The code is spent, so nothing may stop the new account from being kept.
  if (before && before.token !== player.token) await revokeOwnToken().catch(() => {});
  await session.begin(player);
  return true;
}

/** @param {string} code */
async function accountOfCode(code) {
  const body = { code, label: deviceName() };
  const player = await request("POST", "/players/recover", { body, token: null });
  // Its token is left unused, so the code stays good for the app that it was made for.
  if (player.scopes) throw new Problem({ status: 403, detail: FOR_AN_APP });
  return player;
}

/** @param {string} token */
async function accountOfToken(token) {
  await request("GET", "/players/me/recovery-code", { token }).catch((problem) => {
    if (problem.code === "insufficient_scope") problem.message = FOR_AN_APP;
    throw problem;
  });
  return { ...(await request("GET", "/players/me", { token })), token };
}

/** @param {Account} account */
const replaceQuestion = async ({ name }) =>
  `This device is signed in as ${isolated(name)}. ${await lockoutWarning()}Replace that account?`;

/** A warning, if the account has no recovery code. Any other device may have been wiped. */
export async function lockoutWarning() {
  return (await get("/players/me/recovery-code")).created_at
    ? ""
    : "It has no recovery code, so unless another device is still signed in there is no way back. ";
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
