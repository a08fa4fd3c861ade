// Makes the archive that itch.io takes for a game played in the browser: a ZIP with index.html at its top.
//
// itch.io serves it in a frame, from a folder of another site, so the page that needs no other file suits it best.
// An app's manifest and service worker would do nothing there.
import { zipSync } from "fflate";

/** With a fixed date, one game always gives the same archive. A ZIP keeps local time, from 1980 on. */
const DATE = new Date(2000, 0, 1);

export const exportZip = (page: string): Uint8Array =>
  zipSync({ "index.html": new TextEncoder().encode(page) }, { level: 9, mtime: DATE });
