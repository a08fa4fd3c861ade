// The panel that exports, imports and recovers a game's save.
import { fromBase64 } from "../bytes.js";
import { element } from "../dom.js";
import { download, pickFile, readText } from "../files.js";
import type { Session } from "../session.js";
import { readBareDisk } from "../stored/bare-disks.js";
import { type GameRecord, gameKey, parseRecord } from "../stored/records.js";
import { BACK, DISK, PUT, TAKE } from "./icons.js";
import { button, type SheetPanel } from "./sheet.js";

/** A save is under 2 KiB, so no more than this is read of whatever was picked. */
const READ_LIMIT = 65536;

export interface MenuActions {
  notify(message: string): void;
  /** Asks a question, and runs `action` if the answer is `verb`. */
  confirm(title: string, text: string, verb: string, action: () => unknown): void;
  restart(): unknown;
}

const dateOf = ({ time }: GameRecord) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export function savesPanel({ game, saves }: Session, actions: MenuActions, back: () => void): SheetPanel {
  const isRefused = () => saves.problem() === "refused";
  const current = saves.current();

  function useDisk(disk: Uint8Array, what: string): void {
    saves.replace(disk);
    actions.restart();
    actions.notify(`Restarted with ${what}${isRefused() ? ", but this browser is not keeping it" : ""}.`);
  }

  const use = (record: GameRecord) => useDisk(fromBase64(record.disk), `the save of ${dateOf(record)}`);

  async function importSave(file: File): Promise<void> {
    try {
      const bare = readBareDisk(file.name, new Uint8Array(await file.slice(0, READ_LIMIT).arrayBuffer()));
      if (bare) return useDisk(bare, `“${file.name}”`);
      const record = parseRecord("save", await readText(file.slice(0, READ_LIMIT)));
      if (record.game === gameKey(game)) return use(record);
      const text = `It was made by a different cartridge, “${record.name}”. It should work only if that is a build of this game.`;
      actions.confirm("Use this save?", text, "Use it", () => use(record));
    } catch (error) {
      actions.notify((error as Error).message);
    }
  }

  function exportSave(): void {
    if (current) download(`${game.name}.save.json`, JSON.stringify(current, null, 2));
    else actions.notify("There is no save to export yet.");
  }

  const others = saves.others().map((record) => {
    const row = button(dateOf(record), DISK, () => use(record), "wide");
    row.append(element("small", {}, record.game === gameKey(game) ? "Set aside" : "Same name"));
    return row;
  });
  return {
    title: "Saves",
    text: isRefused()
      ? "Nothing is being kept, since the browser’s storage is blocked or full. Export the save before you leave."
      : current
        ? `Last saved ${dateOf(current)}.`
        : "This game has saved nothing yet.",
    content: [
      button("Export", PUT, exportSave),
      button("Import", TAKE, () => pickFile(importSave)),
      others.length > 0 && element("p", {}, "Or restart with one of these. Your present save is set aside."),
      ...others,
      button("Back", BACK, back, "wide"),
    ],
    back,
  };
}
