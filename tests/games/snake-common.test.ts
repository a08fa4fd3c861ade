import { describeCommonRules } from "./support/common.js";
import { Screen, UP } from "./support/game.js";

describeCommonRules({
  name: "snake",
  modes: ["CLASSIC", "ARCADE", "MAZE", "DUEL"],
  control: "STEER",
  sizeLimit: 8192,
  sampleScores: ["1593", "27", "--", "8"],
  finish(game) {
    game.state.food = 0;
    game.tap(UP);
    game.runUntil(() => game.state.screen === Screen.Over);
  },
});
