// Trey's reference front end. It uses the public API alone, and knows no rule of either game.

import { accountScreen } from "./account/screen.js";
import { signInOffer, signInScreen, welcomeScreen } from "./account/sign-in.js";
import { session } from "./api/session.js";
import { leagueScreen } from "./leagues/screen.js";
import { tableResultScreen, tournamentScreen } from "./night/screen.js";
import { reopen, startRouter } from "./router.js";
import { homeScreen } from "./screens/home.js";
import { matchScreen } from "./screens/match.js";
import { newMatchScreen } from "./screens/new-match.js";
import { replayScreen } from "./screens/replay.js";
import { rulesScreen } from "./screens/rules.js";
import { button } from "./ui/controls.js";
import { h } from "./ui/dom.js";
import { explain } from "./ui/notices.js";

/** @type {(screen: ScreenFunction) => ScreenFunction} */
const withAccount = (screen) => (stage) => (session.player ? screen : welcomeScreen)(stage);

/** @param {Stage} stage */
const statisticsScreen = async (stage) =>
  (await import("./statistics/screen.js")).statisticsScreen(stage);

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
        button("Try again", reopen),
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
  "": withAccount(homeScreen),
  account: withAccount(accountScreen),
  new: withAccount(newMatchScreen),
  match: matchScreen,
  replay: replayScreen,
  rules: rulesScreen,
  league: leagueScreen,
  tournament: tournamentScreen,
  result: withAccount(tableResultScreen),
  statistics: withAccount(statisticsScreen),
  "sign-in": signInScreen,
};

startRouter(document.querySelector("main"), SCREENS, failureScreen);
