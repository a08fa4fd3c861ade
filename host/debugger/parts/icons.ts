// Filled paths on a grid of 16 by 16.

export const ICONS = {
  first: "M2 3h2v10H2zM9.5 3v10L4 8zM15 3v10L9.5 8z",
  back: "M11 3h2v10h-2zM9.5 3v10L3 8z",
  reverse: "M12 2.5v11L3 8z",
  play: "M4 2.5v11L13 8z",
  pause: "M3.5 3h3.5v10H3.5zM9 3h3.5v10H9z",
  forward: "M3 3h2v10H3zM6.5 3v10L13 8z",
  last: "M12 3h2v10h-2zM6.5 3v10L12 8zM1 3v10l5.5-5z",
  record: "M8 3.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9z",
  over: "M1 9a6.5 6.5 0 0 1 11.6-3.6L15 3v6.5H8.5l2.7-2.7A4.5 4.5 0 0 0 3 9zM8 11a2 2 0 1 0 0 4a2 2 0 0 0 0-4z",
  in: "M2 1h6.5a2 2 0 0 1 2 2v2.5h3L9.5 10l-4-4.5h3V3H2zM9.5 11a2 2 0 1 0 0 4a2 2 0 0 0 0-4z",
  out: "M4 10V5.5a2 2 0 0 1 2-2h4v-3l4.5 4l-4.5 4v-3H6V10zM5 11a2 2 0 1 0 0 4a2 2 0 0 0 0-4z",
  hit: "M1 3v10l7.5-5zM12 4.5a3.5 3.5 0 1 0 0 7a3.5 3.5 0 0 0 0-7z",
};
