// The four sound channels during this frame.

import type { ChannelState } from "../../machine/channels.js";
import { nearestNoteName } from "../../machine/tone-fields.js";
import { type ShownState, useAnswer, useDebugger } from "../context.js";
import { counted } from "../format.js";

/** Two cycles, in a box of 48 by 16. */
function waveOf({ name, duty = 0.5 }: ChannelState): string {
  if (name === "triangle") return "M0 15l12-14 12 14 12-14 12 14";
  if (name === "noise") return "M0 15h3V1h6v14h2V1h3v14h8V1h2v14h3V1h9v14h3V1h2v14h7";
  return `M0 15${`V1h${24 * duty}V15h${24 * (1 - duty)}`.repeat(2)}`;
}

function Channel({ channel }: { channel: ChannelState }) {
  const { name, stage, frequency, volume, framesLeft, pan, duty } = channel;
  return (
    <tr class={stage}>
      <th scope="row">
        <svg viewBox="-1 0 50 16" aria-hidden="true">
          <path d={waveOf(channel)} />
        </svg>
        {name}
      </th>
      {stage === "off" ? (
        <td colSpan={5}>silent</td>
      ) : (
        <>
          <td>
            {Math.round(frequency)} Hz <span class="dim">{name !== "noise" && nearestNoteName(frequency)}</span>
          </td>
          <td>
            <span class="bar" style={{ "--part": volume / 100 }} /> {volume}
          </td>
          <td title={`${counted(framesLeft, "frame")} left`}>
            {stage} <span class="dim">{framesLeft} left</span>
          </td>
          <td>{pan}</td>
          <td>{duty && `${duty * 100}%`}</td>
        </>
      )}
    </tr>
  );
}

export function Sound({ state: { frame } }: { state: ShownState }) {
  const { controller } = useDebugger();
  const channels = useAnswer(controller, (inspector, options) => inspector.channels(frame, options), [frame]);
  return (
    <table class="channels" aria-busy={channels.isBusy}>
      <thead>
        <tr>
          {["Channel", "Pitch", "Volume", "Envelope", "Pan", "Duty"].map((title) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {channels.value?.map((channel) => (
          <Channel key={channel.name} channel={channel} />
        ))}
      </tbody>
    </table>
  );
}
