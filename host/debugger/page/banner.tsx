// What the server has to say: that the build failed, or that the command has stopped.
import type { ReadonlySignal } from "@preact/signals";
import type { Problem } from "../../toolchain/problems.js";
import { counted } from "../format.js";

interface BannerProps {
  problems: ReadonlySignal<Problem[]>;
  isConnected: ReadonlySignal<boolean>;
  /** What is running in place of the build that failed. */
  note: string;
}

export function Banner({ problems: { value: problems }, isConnected, note }: BannerProps) {
  if (!isConnected.value) {
    return (
      <p class="crash" role="alert" aria-label="Connection">
        The cartwheel command has stopped. Your recording is safe here, and the page reconnects when you start it again.
      </p>
    );
  }
  if (problems.length === 0) return null;
  return (
    <section class="problems" role="alert" aria-label="Build errors">
      <h2>
        The build failed, with {counted(problems.length, "error")}. <span class="dim">{note}</span>
      </h2>
      {problems.map(({ message, file, line, column, excerpt }, index) => (
        <div key={index}>
          <p>
            <code>{[file, line, column].filter((part) => part !== undefined).join(":")}</code> {message}
          </p>
          {excerpt && <pre>{excerpt}</pre>}
        </div>
      ))}
    </section>
  );
}
