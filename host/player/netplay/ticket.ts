// What lets a player come back to the same pad: after a reload, from the tab's own storage, and after closing the tab,
// from the browser's. Only the last match is remembered.
import { PADS } from "../../netplay/transport.js";
import { newSecret } from "./link.js";

const KEY = "cartwheel/match";

export interface Ticket {
  room: string;
  key: string;
  member?: number;
  /** The hash of the cartridge with which this player began the match. Only then may the match write their save. */
  hostOf?: string;
}

type StorageName = "sessionStorage" | "localStorage";

function read(storage: StorageName, room: string): Ticket | undefined {
  try {
    const ticket = JSON.parse(window[storage].getItem(KEY) ?? "");
    return ticket.room === room ? ticket : undefined;
  } catch {
    return undefined;
  }
}

/** This tab's ticket for a room. If it is new, `former` is that of another tab, which may have closed. */
export function ticketsFor(room: string): { ticket: Ticket; former?: Ticket } {
  const ticket = read("sessionStorage", room);
  if (ticket) return { ticket };
  const former = read("localStorage", room);
  // The relay keeps a pad for a minute. After that, the player still gets it if it is free.
  const member = former?.member !== undefined && former.member < PADS ? former.member : undefined;
  return { ticket: { room, key: newSecret(), member }, former };
}

export function keepTicket(ticket: Ticket): void {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, JSON.stringify(ticket));
  } catch {
    // Without storage a player who reloads is a newcomer.
  }
}
