// Where a device code's QR code leads. Opening it does nothing until the player says so.

import { signInForm } from "../account/forms.js";
import { session } from "../api/session.js";
import { go } from "../router.js";
import { card } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { isolated } from "../ui/names.js";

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
