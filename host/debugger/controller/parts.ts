// The controller's parts, as the actions in this folder take them. No part knows the controller.
import type { Timeline } from "../../timeline/timeline.js";
import type { Breakpoints } from "./breakpoints.js";
import type { DebuggerHost } from "./host.js";
import type { Jobs } from "./jobs.js";
import type { Notices } from "./notices.js";
import type { Shown } from "./shown.js";
import type { Transport } from "./transport.js";
import type { DebuggerView } from "./view.js";

export interface Parts {
  readonly timeline: Timeline;
  readonly host: DebuggerHost;
  readonly view: DebuggerView;
  readonly shown: Shown;
  readonly notices: Notices;
  readonly jobs: Jobs;
  readonly transport: Transport;
  readonly breakpoints: Breakpoints;
}
