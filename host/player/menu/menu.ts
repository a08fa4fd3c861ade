// The pause menu, and what each of its choices does.
import type { Clip } from "../clip.js";
import { type Child, element } from "../dom.js";
import { download } from "../files.js";
import { screenshotOf } from "../screenshot.js";
import type { Session } from "../session.js";
import { changeSettings, settings } from "../stored/settings.js";
import { readState, writeState } from "../stored/states.js";
import type { PlayerView } from "../view.js";
import { controlsPanel } from "./controls-panel.js";
import * as icons from "./icons.js";
import { type MenuActions, savesPanel } from "./saves-panel.js";
import { button, type Sheet, type SheetPanel } from "./sheet.js";

export interface Menu {
  open(): void;
  openSaves(): void;
  /** Says why the game has stopped, and offers what can still be done. */
  showCrash(message: string): void;
}

export interface MenuAdditions {
  /** Each makes a button that only some pages have. */
  readonly extras: (() => Child)[];
  /** What the menu says while the game is not the player's own. It then offers nothing that would change that game. */
  heading?: Pick<SheetPanel, "title" | "text">;
}

export interface MenuParts {
  session: Session;
  sheet: Sheet;
  view: PlayerView;
  fullScreenTarget: HTMLElement;
  clip?: Clip;
  additions(): MenuAdditions;
}

export function createMenu({ session, sheet, view, fullScreenTarget, clip, additions }: MenuParts): Menu {
  const { game, saves } = session;
  const { notify } = view;
  const extras = () => additions().extras.map((make) => make());

  /** A choice that fails says why. */
  const attempt = (action: () => unknown) => async () => {
    try {
      await action();
    } catch (error) {
      notify((error as Error).message);
    }
  };
  const choice = (label: string, picture: string, action: () => unknown, className?: string) =>
    button(label, picture, attempt(action), className);

  const actions: MenuActions = {
    notify,
    confirm(title, text, verb, action) {
      const content = [button("Cancel", icons.BACK, open), choice(verb, icons.PLAY, action)];
      sheet.show({ title, text, content, back: open });
    },
    restart() {
      session.restart();
      sheet.close();
    },
  };

  async function saveState(): Promise<void> {
    if (session.hasCrashed()) return notify("The game has stopped, so there is no state to save.");
    const isStored = await writeState(game, session.machine());
    notify(isStored ? "State saved." : "Cannot save to this browser. The state lasts until the page closes.");
  }

  async function loadState(): Promise<void> {
    const { disk, snapshot } = await readState(game);
    const load = () => {
      session.loadState(snapshot);
      sheet.close();
    };
    const saved = saves.current()?.disk;
    if (!saved || saved === disk) return load();
    const text = "The game has saved since this state was made. Loading sets that newer save aside, under Saves.";
    actions.confirm("Go back to an older save?", text, "Load state", load);
  }

  const saveScreenshot = async () => download(`${game.name}.png`, await screenshotOf(view.canvas));

  function volumeSlider(): HTMLElement {
    const oninput = () => changeSettings({ volume: slider.valueAsNumber });
    const slider = element("input", { type: "range", step: "10", value: `${settings.volume}`, oninput });
    return element("label", {}, icons.icon(icons.SPEAKER), "Volume", slider);
  }

  function scalingSwitch(): HTMLElement {
    const value = element("small");
    const refresh = () => value.replaceChildren(settings.fill ? "Filled" : "Integer");
    const toggle = () => {
      changeSettings({ fill: !settings.fill });
      view.fit();
      refresh();
    };
    const row = button("Scaling", icons.SCALE, toggle, "wide");
    row.append(value);
    refresh();
    return row;
  }

  async function toggleFullScreen(): Promise<void> {
    // Leaving full screen pauses the game however it is done, so the menu stays.
    if (document.fullscreenElement) return document.exitFullscreen();
    await fullScreenTarget.requestFullscreen();
    sheet.close();
  }

  function open(): void {
    const { heading } = additions();
    const content = [
      button("Resume", icons.PLAY, sheet.close, "wide primary"),
      !heading && choice("Restart", icons.RESTART, actions.restart),
      // An iPhone has no full screen for pages.
      document.fullscreenEnabled && choice("Full screen", icons.EXPAND, toggleFullScreen),
      !heading && choice("Save state", icons.PUT, saveState),
      !heading && choice("Load state", icons.TAKE, loadState),
      choice("Controls", icons.DPAD, () => sheet.show(controlsPanel(notify, open))),
      !heading && choice("Saves", icons.DISK, openSaves),
      choice("Screenshot", icons.CAMERA, saveScreenshot, clip ? "" : "wide"),
      clip && choice("GIF of last 10 s", icons.FILM, () => download(`${game.name}.gif`, clip.toGif())),
      scalingSwitch(),
      volumeSlider(),
      ...extras(),
    ];
    sheet.show({ title: "Paused", content, back: sheet.close, ...heading });
  }

  function openSaves(): void {
    sheet.show(savesPanel(session, actions, open));
  }

  function showCrash(message: string): void {
    const content = [choice("Restart", icons.RESTART, actions.restart), choice("Menu", icons.MENU, open), ...extras()];
    sheet.show({ title: "The game has stopped", text: `${game.name} ${message}`, content, isAlert: true });
  }

  return { open, openSaves, showCrash };
}
