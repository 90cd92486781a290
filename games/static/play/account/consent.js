// The page at /oauth/authorize, to which an app sends a player whom it asks to act for.

import { post } from "../api/client.js";
import { session } from "../api/session.js";
import { reopen, startRouter } from "../router.js";
import { aside, button, card } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { signInOffer, signUpForm } from "./sign-in.js";

const NEVER =
  "It cannot rename or erase your account, or sign anything else in or out. " +
  "You can remove it at any time, under Account.";
const NO_ROOM = "You have too many devices and apps. Remove some under Account, and try again.";

/** @param {Stage} stage */
async function consentScreen({ show }) {
  /** @type {{app: string, returns_to: string, scopes: Record<string, string>, denied_url: string}} */
  const consent = JSON.parse(document.getElementById("consent").textContent);
  const app = () => ["“", h("bdi", {}, consent.app), "”"];
  await session.sync();

  /** An app on a phone opens over this page, which then stays. @param {string} address */
  function goBack(address) {
    location.replace(address);
    show("Answered", h("div", { class: "column" }, h("h1", {}, "Going back to ", app())));
  }

  async function allow() {
    try {
      goBack((await post("/players/me/authorizations", { query: location.search })).redirect_to);
    } catch (problem) {
      if (problem.status === 401) return reopen();
      if (problem.code === "limit_reached") problem.message = NO_ROOM;
      throw problem;
    }
  }

  const deny = button("Deny", () => goBack(consent.denied_url));
  show(
    "Sign in with Trey",
    h(
      "div",
      { class: "column" },
      h("h1", {}, app(), " asks to use your account"),
      h(
        "p",
        {},
        "The app chose that name itself, and Trey has not checked it. Your answer goes to ",
        h("strong", { translate: "no" }, consent.returns_to),
        ". Allow it only if that is the app that you came from.",
      ),
      card(
        "It will be able to",
        h(
          "ul",
          { class: "list spread" },
          Object.values(consent.scopes).map((words) => h("li", {}, words)),
        ),
        aside(NEVER),
      ),
      session.player
        ? [
            h("p", {}, "You are ", h("strong", {}, h("bdi", {}, session.player.name)), "."),
            h("div", { class: "row" }, deny, button("Allow", allow, { class: "primary" })),
            signInOffer("Use another account"),
          ]
        : [card("First, who are you?", signUpForm("Continue")), deny],
    ),
  );
}

startRouter(document.querySelector("main"), { "": consentScreen }, (_, error) =>
  reportError(error),
);
