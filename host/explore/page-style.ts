// The style of the report's page, in the debugger's colours.

export const PAGE_STYLE = `
:root { color-scheme: dark; --dim: #a39bb4; --good: #7ddcb0; --bad: #ff7d70; --line: #332d45; }
body { max-width: 1060px; margin: auto; padding: 24px 20px 64px; background: #100e17; color: #f0eae0;
  font: 15px / 1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; }
h2 { margin: 36px 0 12px; padding-bottom: 4px; border-bottom: 1px solid var(--line); }
h3 { margin: 0; font-size: 1em; }
p { margin: 6px 0; }
a { color: #8ecbff; }
img { display: block; width: 160px; height: 160px; image-rendering: pixelated; outline: 1px solid var(--line); }
pre, code { font: 13px / 1.5 ui-monospace, Menlo, Consolas, monospace; }
pre { margin: 8px 0; padding: 8px 12px; border-radius: 6px; background: #0a090f; overflow: auto; }
.command { white-space: pre-wrap; user-select: all; }
.replay { max-height: 240px; }
.bad { color: var(--bad); }
.good { color: var(--good); }
figcaption, small { color: var(--dim); font-size: 13px; }
article { display: flex; flex-wrap: wrap; gap: 20px; margin: 12px 0; padding: 16px; border-radius: 8px; background: #1b1826; }
article img { width: 320px; height: 320px; max-width: 100%; object-fit: contain; }
article div { flex: 1 1 320px; min-width: 0; }
.screens { display: flex; flex-wrap: wrap; gap: 16px; }
figure { margin: 0; }
summary { padding: 4px 0; cursor: pointer; }
summary meter { width: 120px; margin: 0 8px 0 4px; }
ul { columns: 300px; margin: 8px 0; padding: 0; list-style: none; }
.source span { display: block; min-width: max-content; }
.source span::before { display: inline-block; width: 5ch; margin-right: 2ch; color: var(--dim); text-align: right;
  content: attr(data-line); }
.source .ran { border-left: 3px solid var(--good); }
.source .missed { border-left: 3px solid var(--bad); background: #ff7d7026; }
.source .blank { border-left: 3px solid transparent; color: var(--dim); }
`;
