// The first visit: a name is all that signing up takes.

import { signUpForm } from "../account/forms.js";
import { aside } from "../ui/controls.js";
import { thrown } from "../ui/dice.js";
import { h } from "../ui/dom.js";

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
