import { describeCommonRules } from "./support/common.js";
import { put } from "./support/jumper.js";

describeCommonRules({
  name: "jumper",
  modes: ["CLASSIC", "ADVENTURE"],
  control: "MOVE",
  sizeLimit: 10_240,
  sampleScores: ["4210", "987654"],
  finish(game) {
    put(game.state.hero, { y: 534 });
    game.run(1);
  },
});
