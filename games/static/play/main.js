// Trey's reference front end. It uses the public API alone, and knows no rule of either game.

import { signInOffer, signInScreen, welcomeScreen } from "./account/sign-in.js";
import { session } from "./api/session.js";
// As it loads, it tells hidden tabs to give up their connections.
import "./api/stream.js";
import { startRouter } from "./router.js";
import { button } from "./ui/controls.js";
import { h } from "./ui/dom.js";
import { explain } from "./ui/notices.js";

/** @type {(screen: ScreenFunction) => ScreenFunction} */
const withAccount = (screen) => (stage) => (session.player ? screen : welcomeScreen)(stage);

// The first screen waits for no other's modules. They come together, once anything is touched.
const preloadTheRest = () => document.head.append(document.querySelector("template").content);
for (const touch of ["pointerdown", "keydown"]) {
  addEventListener(touch, preloadTheRest, { once: true });
}

/** @type {<N extends string>(name: N, load: () => Promise<Record<N, ScreenFunction>>) => ScreenFunction} */
const later = (name, load) => async (stage) => {
  preloadTheRest();
  const module = await load();
  if (!stage.signal.aborted) await module[name](stage);
};

/** @param {Stage} stage @param {Error & {status?: number}} error */
function failureScreen({ show }, error) {
  show(
    "Not available",
    h(
      "div",
      { class: "column" },
      h("h1", {}, "That could not be opened"),
      h("p", {}, explain(error)),
      h(
        "div",
        { class: "row" },
        // A browser does not ask twice for a module that it failed to fetch.
        button("Try again", () => location.reload()),
        h("a", { class: "button", href: "#/" }, "Your matches"),
      ),
      // A member of a private league may be on a phone that does not know them yet.
      error.status === 404 && !session.player && signInOffer(),
    ),
  );
}

// Each visit renews the cookie. With no account, the router asks for one before it draws.
if (session.player) session.sync();

const SCREENS = {
  "": withAccount(later("homeScreen", () => import("./screens/home.js"))),
  account: withAccount(later("accountScreen", () => import("./account/screen.js"))),
  new: withAccount(later("newMatchScreen", () => import("./new-match/screen.js"))),
  match: later("matchScreen", () => import("./screens/match.js")),
  replay: later("replayScreen", () => import("./screens/replay.js")),
  rules: later("rulesScreen", () => import("./screens/rules.js")),
  league: later("leagueScreen", () => import("./leagues/screen.js")),
  tournament: later("tournamentScreen", () => import("./night/screen.js")),
  result: withAccount(later("tableResultScreen", () => import("./night/screen.js"))),
  report: withAccount(later("reportScreen", () => import("./leagues/report-screen.js"))),
  statistics: withAccount(later("statisticsScreen", () => import("./statistics/screen.js"))),
  "sign-in": signInScreen,
};

startRouter(document.querySelector("main"), SCREENS, failureScreen);
