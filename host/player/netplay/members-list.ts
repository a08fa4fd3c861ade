// Who is in the match, and each one's delay: as small tags beside the picture, and as a list in the invitation.
import type { MemberStatus } from "../../netplay/members.js";
import { PADS } from "../../netplay/transport.js";
import { element } from "../dom.js";

export const nameOfMember = (member: number): string => (member < PADS ? `Player ${member + 1}` : "A watcher");

const delayOf = ({ delay }: MemberStatus): string => (delay === undefined ? "…" : `${delay} ms`);

/** Replaces the content only if it reads differently, so that text can be selected and is not announced again. */
function fill(list: HTMLElement, rows: HTMLElement[]): void {
  const fresh = element("ul", {}, ...rows);
  if (fresh.innerHTML !== list.innerHTML) list.replaceChildren(...rows);
}

const classOf = ({ state, isYou }: MemberStatus): string => (isYou ? `${state} you` : state);

export function showTags(list: HTMLElement, members: MemberStatus[]): void {
  const watchers = members.filter(({ state }) => state === "watching");
  const tag = (className: string, name: string, detail: string) =>
    element("li", { className }, element("b", {}, name), " ", detail);
  const tags = members
    .filter(({ state }) => state !== "watching")
    .map((status) => {
      const { member, state, isYou } = status;
      return tag(
        classOf(status),
        `P${member + 1}${isYou ? " you" : ""}`,
        state === "playing" ? delayOf(status) : state,
      );
    });
  const isWatching = watchers.some(({ isYou }) => isYou);
  if (watchers.length > 0) tags.push(tag(isWatching ? "you" : "watching", `+${watchers.length}`, "watch"));
  fill(list, tags);
}

export function showRows(list: HTMLElement, members: MemberStatus[]): void {
  const rows = members.map((status) => {
    const { member, state, isYou } = status;
    const detail =
      state === "lost" ? "lost the connection" : `${state === "away" && !isYou ? "away, " : ""}${delayOf(status)}`;
    const name = `${member < PADS ? nameOfMember(member) : "Watching"}${isYou ? " (you)" : ""}`;
    return element("li", { className: classOf(status) }, name, " ", element("small", {}, detail));
  });
  fill(list, rows);
}
