// An invitation's link, the relay's address, and how far each of them reaches.
import { base64urlnopad } from "@scure/base";
import { SECRET } from "../../netplay/transport.js";

/** The room's name is after the `#`, so the page's host is never sent it. */
const JOIN = "#join=";

/** What netplay must know of the page that it is on. */
export interface NetplaySite {
  /** The relay's address, which may be relative to the page's. */
  relay: string;
  /** The address at which others open this page. */
  page(): Promise<URL>;
  /** What to do about a link that does not reach the internet. */
  advice: string;
}

export const newSecret = (): string => base64urlnopad.encode(crypto.getRandomValues(new Uint8Array(16)));

export const isInvitation = ({ hash }: Location): boolean => hash.startsWith(JOIN);

/** Gives nothing for a link that is cut short. What a sentence or a chat put after the name does no harm. */
export function roomOf({ hash }: Location): string | undefined {
  const [name] = hash.slice(JOIN.length).split(/[^\w-]/);
  return SECRET.test(name) ? name : undefined;
}

export const linkTo = (page: URL, room: string): URL => new URL(JOIN + room, page);

/** Puts a room in the page's address, so that a reload returns to it, or takes it out. */
export function showRoom(room?: string): void {
  history.replaceState(history.state, "", location.href.replace(/#.*/, "") + (room ? JOIN + room : ""));
}

export function relayOf({ relay }: NetplaySite): URL {
  return new URL(new URL(relay.replace(/\/*$/, "/"), location.href).href.replace(/^http/, "ws"));
}

export const isLoopback = ({ protocol, hostname }: URL): boolean =>
  protocol === "file:" || /(^|\.)localhost$|^127(\.\d+){3}$|^0\.0\.0\.0$|^\[::1?\]$/.test(hostname);

/** A private address, or a name that only a local network can look up. */
const isLocalNetwork = ({ hostname }: URL): boolean =>
  /^(10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254)(\.\d+){2}$|^\[f[cde]|\.(local|lan|internal)$|^[^.:]+$/.test(
    hostname,
  );

/** Says how far a link reaches and what to do about it, unless that is the whole internet. */
export function warningFor(link: URL, site: NetplaySite): string | undefined {
  const places = [link, new URL(site.relay, link)];
  if (places.some(isLoopback)) return `This link works only on this computer. ${site.advice}`;
  return places.some(isLocalNetwork) ? "This link works only on your own network, such as your Wi-Fi." : undefined;
}
