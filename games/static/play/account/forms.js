// The forms that get a device an account: a new one, or one that it has a code for.

import { reopen } from "../router.js";
import { aside, askFor, CODE, NAME } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { signIn, signUp } from "./signing-in.js";

export const signInForm = (then = reopen, value = null) => [
  askFor("Recovery or device code", { ...CODE, value }, "Sign in", async (code) => {
    if (await signIn(code)) then();
  }),
  aside("On your other device, “Add a device” under Account gives a code."),
];

/** Goes wherever a name is asked for, or a player on a new phone would make a second account. */
export const orSignIn = () =>
  h(
    "details",
    {},
    h("summary", {}, "I already play on another device, or have a recovery code"),
    signInForm(),
  );

export const signUpForm = () => [
  askFor("Your name", { ...NAME, autocomplete: "nickname" }, "Start playing", (name) =>
    signUp(name).then(reopen),
  ),
  orSignIn(),
];
