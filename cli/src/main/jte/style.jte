<style>
@raw
:root {
  color-scheme: light dark;
  --page: #f7f8fa; --sheet: #fff; --ink: #1a2230; --quiet: #5a6578; --line: #d9dee7; --track: #eceff4;
  --flow: #2f66d0; --flow-soft: #a9c2f0; --flow-tint: #edf3fe;
  --reference: #0e7c72; --reference-tint: #eaf7f5;
  --warn: #a35a00; --warn-tint: #fff6e6; --bad: #bd2c35; --bad-tint: #fdefef; --good: #1b7a3d;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #11151c; --sheet: #1a202a; --ink: #e5e9f0; --quiet: #9ba7ba; --line: #333c4b; --track: #272f3c;
    --flow: #7ba6f7; --flow-soft: #3d5a91; --flow-tint: #1a2740;
    --reference: #58c7ba; --reference-tint: #14292b;
    --warn: #f0b35a; --warn-tint: #2c2416; --bad: #f58a90; --bad-tint: #321c20; --good: #6fd394;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 66rem; margin: 0 auto; padding: 2.5rem 1.5rem 4rem; background: var(--page); color: var(--ink);
  font: 0.9375rem/1.45 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif;
  font-variant-numeric: tabular-nums; overflow-wrap: anywhere;
}
p, dl, dd, h1 { margin: 0; }
h1 { font-size: 1.75rem; line-height: 1.2; letter-spacing: -0.015em; }
h2 { margin: 2.5rem 0 0.9rem; font-size: 1.125rem; }
h3 { margin: 1.5rem 0 0.5rem; font-size: 0.875rem; color: var(--quiet); }
code { font: 0.9em ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace; }
.name { font-weight: 600; }
.quiet { color: var(--quiet); font-size: 0.8125rem; font-weight: 400; }
main > .quiet, section > .quiet, .flow > .quiet { margin-top: 0.6rem; }
.kind { color: var(--quiet); font-size: 0.6875rem; font-weight: 600; letter-spacing: 0.07em; text-transform: uppercase; }
.verbatim { font-size: 0.8125rem; letter-spacing: 0; text-transform: none; }

header { display: grid; grid-template-columns: 1fr auto; gap: 0.2rem 1rem; align-items: center; margin-bottom: 1.5rem; }
header .kind { grid-column: 1 / -1; }
.status { padding: 0.2rem 0.8rem; border: 1.5px solid; border-radius: 1rem; font-weight: 600; white-space: nowrap; }
.done { color: var(--good); }
.failed { color: var(--bad); }
.note { margin-bottom: 0.5rem; padding: 0.65rem 1rem; border-left: 3px solid var(--warn); background: var(--warn-tint); white-space: pre-wrap; }
.error { margin-bottom: 1.5rem; border-color: var(--bad); background: var(--bad-tint); }
.box, .sheet, .totals { border: 1px solid var(--line); border-radius: 8px; background: var(--sheet); }
.totals { display: flex; flex-wrap: wrap; gap: 0.75rem 2rem; padding: 1rem 1.25rem; }
.totals div { flex: 1 0 auto; }
.totals dt { color: var(--quiet); font-size: 0.8125rem; }
.totals dd { font-size: 1.5rem; font-weight: 600; letter-spacing: -0.01em; }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(19rem, 100%), 1fr)); gap: 1rem; align-items: start; }

.row { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 1.1fr) minmax(0, 1fr); }
.box { padding: 0.5rem 0.85rem; }
.row > .box { display: grid; align-content: center; }
.box.source, .box.target { border-color: var(--flow); background: var(--flow-tint); }
.box.source .kind, .box.target .kind, .box.lookup .kind { color: var(--flow); }
.box.reference { border-color: var(--reference); background: var(--reference-tint); }
.box.reference .kind { color: var(--reference); }
.box.rejects { border-color: var(--bad); background: var(--bad-tint); }
.box.rejects .kind { color: var(--bad); }
.feeds, .exits { display: grid; gap: 0.4rem; align-content: center; }
.feed { display: grid; grid-template-columns: minmax(0, 1fr) 2.25rem; align-items: center; }
.feed::after {
  content: ""; height: 10px; background: var(--reference);
  clip-path: polygon(0 4px, calc(100% - 9px) 4px, calc(100% - 9px) 0, 100% 5px, calc(100% - 9px) 10px, calc(100% - 9px) 6px, 0 6px);
}
.arrow { display: grid; grid-template-columns: 1fr auto 1fr; align-items: center; font-size: 0.8125rem; }
.arrow svg { grid-column: 2; fill: var(--flow-soft); }
.arrow span { padding-left: 0.25rem; white-space: nowrap; }
.exit { display: flex; align-items: center; color: var(--quiet); font-size: 0.8125rem; }
.exit span { padding: 0.05rem 0.6rem; border: 1px solid; border-radius: 1rem; }
.exit.rejected { color: var(--bad); }
.exits .exit::before { content: ""; flex: 0 1 2.25rem; border-top: 2px dotted; }
.exits .rejected::before { border-top-style: solid; }
.exits .rejected::after { content: ""; flex: 1; margin-right: 1.5rem; border-top: 2px solid; }
.rail { position: relative; }
.rail::before { content: ""; position: absolute; top: 0; right: 1.5rem; bottom: 0; border-right: 2px solid var(--bad); }
.rail.starts::before { top: 50%; }
.rail.starts:has(.dropped)::before { top: calc(50% - 0.9rem); }
.ending { padding: 1rem 0 0 2.25rem; }
.ending.rail::before { height: 1rem; }
.stem { justify-self: center; min-height: 1.25rem; border-left: 4px solid var(--flow-soft); }
.stem + .ending { padding-bottom: 1rem; }
.fan {
  display: grid; grid-template-columns: repeat(auto-fit, minmax(min(14rem, 100%), 1fr)); gap: 1rem; align-items: start;
  padding: 0 0.75rem; border: solid var(--flow-soft); border-width: 4px 0 0;
}
.branch { display: grid; }
.condition { padding: 0.5rem 0 0.3rem; text-align: center; }
.branch .reference, .branch .exit { margin: 0.3rem 0 0 1.5rem; }

.sheet { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; }
caption { padding: 0.7rem 1rem 0; text-align: left; }
th, td { padding: 0.6rem 1rem; text-align: left; vertical-align: top; }
thead th { color: var(--quiet); font-size: 0.8125rem; font-weight: 500; }
tbody tr { border-top: 1px solid var(--line); }
.lookups tbody th { min-width: 10rem; }
.lookups thead th, .figure, .key { white-space: nowrap; }
.figure { width: 1%; text-align: right; }
.measure { width: 26%; min-width: 7rem; }
.measure + .measure { width: 17%; }
.bar { display: block; width: 100%; height: 6px; margin: 0.2rem 0; border-radius: 3px; background: var(--track); fill: var(--flow); }
.bar .load { fill: var(--flow-soft); }
.bar .memory { fill: var(--reference); }
.bar .miss { fill: var(--warn); }
.key::before { content: ""; display: inline-block; width: 0.55em; height: 0.55em; margin-right: 0.3em; border-radius: 50%; background: var(--flow); }
.key.load::before { background: var(--flow-soft); }
.missed th, .missed td { padding-block: 0.3rem; vertical-align: middle; }
.missed code { white-space: pre-wrap; }
.missed .share { width: 3.5rem; min-width: 3.5rem; padding-inline: 0; }

@media screen and (max-width: 40rem) {
  body { padding: 1.25rem 0.75rem; font-size: 0.8125rem; }
  .row { grid-template-columns: minmax(0, 1fr) minmax(0, 1.1fr) minmax(0, 0.8fr); }
  .box { padding: 0.4rem; }
  .feed { grid-template-columns: minmax(0, 1fr) 1rem; }
  .ending { padding-left: 0.25rem; }
  .exit span { padding-inline: 0.3rem; border-radius: 6px; font-size: 0.6875rem; overflow-wrap: normal; }
  .exits .rejected::after { margin-right: 0.2rem; }
  .rail::before { right: 0.2rem; }
}
@media print {
  html { font-size: 12px; print-color-adjust: exact; }
  body { max-width: none; padding: 0; background: #fff; }
  h2, .link { break-after: avoid; }
  .row, .branch, .note, .cards > *, tr { break-inside: avoid; }
  .sheet { overflow: visible; }
}
@endraw
</style>
