// The banner of a recording that ends in a crash.
import { useDebugger } from "../context.js";
import { goToMoment } from "../controller/selecting.js";
import { siteName, sitePath } from "../format.js";
import { FrameLink } from "../parts/controls.js";

export function Crash() {
  const { controller, recording, frame, crashLocation } = useDebugger();
  const { crash } = recording;
  if (!crash) return null;
  const location = crashLocation.isBusy ? undefined : crashLocation.value;
  return (
    <p class="crash" role="alert">
      {location && (
        <button
          type="button"
          class="link"
          title={sitePath(location.site)}
          onClick={() => goToMoment(controller, { frame: crash.frame }, "crashed")}
        >
          {siteName(location.site)}
        </button>
      )}{" "}
      {frame === crash.frame ? (
        `The game ${crash.error.message}`
      ) : (
        <>
          The game crashes on <FrameLink frame={crash.frame} />.
        </>
      )}
    </p>
  );
}
