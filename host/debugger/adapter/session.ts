// One editor's session: launching and restarting the game, and what outlasts a restart, which is the editor's
// breakpoints and the page's server.
import type { DebugProtocol } from "@vscode/debugprotocol";
import { inspectorOf } from "../../inspect/inspector.js";
import { Timeline } from "../../timeline/timeline.js";
import { Refusal } from "../controller/notices.js";
import { sentence } from "../format.js";
import { EditorBreakpoints } from "./breakpoints.js";
import { Debuggee } from "./debuggee.js";
import type { Editor } from "./editor.js";
import type { AdapterHost, Launched, ServedPage } from "./host.js";
import { PageLink } from "./page-link.js";
import { type LaunchSettings, misspeltSettings, readSettings } from "./settings.js";

const NO_LINES =
  "the cartridge has no debug information, so it has no lines or locals. Keep its .wasm.map beside it, or compile it with -g";

export class EditorSession {
  readonly breakpoints: EditorBreakpoints;
  debuggee?: Debuggee;
  readonly #editor: Editor;
  readonly #host: AdapterHost;
  readonly #link = new PageLink();
  #launch?: { settings: LaunchSettings; launched: Launched };
  #page?: ServedPage;
  #isConfigured = false;
  #hasBegun = false;

  constructor(editor: Editor, host: AdapterHost) {
    this.#editor = editor;
    this.#host = host;
    this.breakpoints = new EditorBreakpoints(editor);
  }

  /** Reads the files afresh. Without settings it uses the last. If it fails, the game that was there carries on. */
  async launch(given: object | undefined, signal: AbortSignal): Promise<void> {
    const editor = this.#editor;
    const settings = readSettings(given ?? this.#launch?.settings);
    const launched = await this.#host.load(settings, signal);
    const timeline = await Timeline.open(launched.cartridge, { replay: launched.replay });
    const hasPage = settings.page || !launched.replay;
    const site = { launched: () => this.#launch?.launched ?? launched, upgrade: this.#link.upgrade };
    if (hasPage && !signal.aborted) this.#page ??= await this.#host.servePage(site, settings.port);
    signal.throwIfAborted();

    const hadPage = this.#link.isConnected;
    this.debuggee?.dispose();
    if (!hasPage) await this.#closePage();
    this.#launch = { settings, launched };
    this.#hasBegun = false;
    this.debuggee = new Debuggee(timeline, { editor, settings, launched, link: hasPage ? this.#link : undefined });
    const warnings = [
      ...misspeltSettings(settings),
      ...launched.warnings,
      ...(inspectorOf(timeline).files.length === 0 ? [NO_LINES] : []),
      ...this.debuggee.sources.edited.map(
        (file) => `the file ${file} has changed since the build, so its lines may be off`,
      ),
    ];
    for (const warning of warnings) editor.say(sentence(warning));
    for (const breakpoint of this.placeBreakpoints()) editor.send("breakpoint", { reason: "changed", breakpoint });
    if (this.#page) this.#showPage(this.#page, !hadPage && settings.openBrowser !== false);
  }

  /** The game begins once it is launched and the editor has set its breakpoints, in either order. */
  begin({ isConfigured = false } = {}): void {
    this.#isConfigured ||= isConfigured;
    if (!this.#isConfigured || !this.debuggee || this.#hasBegun) return;
    this.#hasBegun = true;
    this.debuggee.begin();
  }

  /** Hands the editor's breakpoints to the game, and says what came of each. */
  placeBreakpoints(): DebugProtocol.Breakpoint[] {
    const { placed, answers } = this.breakpoints.place(this.debuggee);
    this.debuggee?.setBreakpoints(placed);
    return answers;
  }

  /** The game, for a request that needs one. */
  get launched(): Debuggee {
    if (!this.debuggee) throw new Refusal("no game has been launched");
    return this.debuggee;
  }

  async end(): Promise<void> {
    this.debuggee?.dispose();
    this.debuggee = undefined;
    await this.#closePage();
  }

  #showPage({ url }: ServedPage, opensBrowser: boolean): void {
    this.#editor.say(`The game is at ${url}`);
    if (opensBrowser)
      this.#host.openBrowser(url).catch(() => this.#editor.say("Found no browser to open: visit that address."));
  }

  async #closePage(): Promise<void> {
    const page = this.#page;
    this.#page = undefined;
    this.#link.close();
    await page?.close();
  }
}
