// Trey's reference front end. It uses the public API alone, and knows no rule of either game.

import { session } from "./api/session.js";
import { startRouter } from "./router.js";
import { accountScreen } from "./screens/account.js";
import { homeScreen } from "./screens/home.js";
import { leagueScreen } from "./screens/league.js";
import { matchScreen } from "./screens/match.js";
import { newMatchScreen } from "./screens/new-match.js";
import { replayScreen } from "./screens/replay.js";
import { rulesScreen } from "./screens/rules.js";
import { signInScreen } from "./screens/sign-in.js";
import { tableResultScreen } from "./screens/table-result.js";
import { tournamentScreen } from "./screens/tournament.js";
import { welcomeScreen } from "./screens/welcome.js";

const withAccount = (screen) => (stage) => (session.player ? screen : welcomeScreen)(stage);

const statisticsScreen = async (stage) =>
  (await import("./statistics/screen.js")).statisticsScreen(stage);

// Each visit renews the cookie. With no account, the router asks for one before it draws.
if (session.player) session.sync();

startRouter(document.querySelector("main"), {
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
});
