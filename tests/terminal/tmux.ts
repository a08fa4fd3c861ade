// A shell in a tmux server of the test's own.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { BIN } from "../support/cli.js";
import { show } from "./screen-model.js";

/** Waits for `read()` to meet the matcher that follows. */
export const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 40 });

/** The shell starts in `folder`, which also holds its saves. */
export function openShell(folder, columns = 80, rows = 24) {
  const socket = join(mkdtempSync(join(folder, "tmux-")), "socket");
  const env = { PATH: process.env.PATH, HOME: folder, LANG: "C.UTF-8", SHELL: "/bin/sh", NODE: process.execPath, BIN };
  const tmux = (...args) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...args], { env, encoding: "utf8" });
  tmux("new-session", "-d", "-x", `${columns}`, "-y", `${rows}`, "-c", folder, "bash --norc");
  onTestFinished(() => tmux("kill-server"));

  const shell = {
    tmux,
    keys: (...keys) => tmux("send-keys", ...keys),
    type: (bytes) => tmux("send-keys", "-H", ...Buffer.from(bytes, "latin1").toString("hex").match(/../g)),
    run: (command) => tmux("send-keys", "-l", `${command}\r`),
    screen: () => tmux("capture-pane", "-p", "-J"),
    cells: () => show(tmux("capture-pane", "-p", "-e", "-N")),
    ask: (format) => tmux("display-message", "-p", format).trim(),
    file: (name) => (existsSync(join(folder, name)) ? readFileSync(join(folder, name), "utf8") : ""),
    /** A script runs it, since an interactive shell would mend the terminal's settings by itself. */
    term: (args) =>
      shell.run(
        `clear; sh -c 'before=$(stty -g); sh -c "echo \\$\\$ >pid; exec \\"$NODE\\" \\"$BIN\\" term ${args}"; ` +
          `status=$?; [ "$(stty -g)" = "$before" ] && echo "restored, status $status"'`,
      ),
    /** Waits until the program has left the terminal as it found it, and returns the screen. */
    async restored(status) {
      await eventually(shell.screen).toContain(`restored, status ${status}\n`);
      expect(shell.modes()).toBe("main screen, cursor, wrap, no mouse");
      return shell.screen();
    },
    modes: () =>
      shell.ask(
        "#{?alternate_on,alternate,main} screen, #{?cursor_flag,,no }cursor, #{?wrap_flag,,no }wrap, #{?mouse_any_flag,,no }mouse",
      ),
  };
  return shell;
}
