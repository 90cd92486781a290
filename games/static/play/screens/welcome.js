// The first visit: a name is all that signing up takes.

import { signUp } from "../account/signing-in.js";
import { reopen } from "../router.js";
import { aside, askFor, NAME } from "../ui/controls.js";
import { thrown } from "../ui/dice.js";
import { h } from "../ui/dom.js";
import { signInForm } from "./sign-in.js";

export const signUpForm = () => [
  askFor("Your name", { ...NAME, autocomplete: "nickname" }, "Start playing", (name) =>
    signUp(name).then(reopen),
  ),
  h(
    "details",
    {},
    h("summary", {}, "I already play on another device, or have a recovery code"),
    signInForm(),
  ),
];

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
