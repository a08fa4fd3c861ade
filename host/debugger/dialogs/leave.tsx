// Asks where to hand play back, when playing on from the past would undo something that the game has saved.

import { useDebugger } from "../context.js";
import { leaveFrom } from "../controller/leaving.js";
import { counted, frameName } from "../format.js";
import { Modal } from "../parts/modal.js";

export function LeaveDialog() {
  const { controller, frame, recording } = useDebugger();
  return (
    <Modal title="Where do you want to play on?">
      <p>You have gone back to {frameName(frame)}, and the game has saved since then.</p>
      <div class="formats">
        <button type="button" onClick={() => leaveFrom(controller, "end")}>
          <b>Return to the end</b>{" "}
          <span class="dim">Play on from {frameName(recording.last)}, with all your progress</span>
        </button>
        <button type="button" onClick={() => leaveFrom(controller, "here")}>
          <b>Play from here</b>{" "}
          <span class="dim">
            Drop {counted(recording.last - frame, "later frame")}. When the game next saves, the newer save is set aside
          </span>
        </button>
      </div>
    </Modal>
  );
}
