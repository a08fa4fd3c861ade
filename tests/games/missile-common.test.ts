import { describeCommonRules } from "./support/common.js";
import { PauseRow } from "./support/game.js";
import { Mode } from "./support/missile.js";

describeCommonRules({
  name: "missile",
  modes: ["ENDLESS", "RAID"],
  control: "FIRE",
  sizeLimit: 8192,
  sampleScores: ["-12", "305"],
  finish(game) {
    if (game.state.mode === Mode.Endless) game.pauseAndPick(PauseRow.Quit);
    else game.state.escapes = 5;
    game.run(1);
  },
});
