// The small pieces from which every part of the page is drawn.

import { element as el } from "./dom.js";

const CLOCK = new Intl.DateTimeFormat([], { timeStyle: "medium", hourCycle: "h23" });
const DATE = new Intl.DateTimeFormat([], { dateStyle: "medium" });
export const DAY = new Intl.DateTimeFormat([], { month: "short", day: "numeric" });
export const MOMENT = new Intl.DateTimeFormat([], {
  dateStyle: "medium",
  timeStyle: "medium",
  hourCycle: "h23",
});

export const now = () => Date.now() / 1000;
export const end = (work) => work.ended ?? now();
export const folder = (path) => path.split(/[\\/]/).findLast(Boolean) ?? path;
export const origin = (work) => `${work.harness || "command"} · ${folder(work.project)}`;
export const count = (number, noun) => `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;
export const code = (text) => el("code", {}, text);
export const empty = (tag, ...text) => el(`${tag}.empty`, { "data-key": "empty" }, text);
export const took = (work) => el("span.took", {}, duration(end(work) - work.started));

/** To a reader, "closed" would suggest that it went well. */
export const statusName = (status) => (status === "closed" ? "unknown" : status);
export const badge = (status, text = statusName(status)) => el("span.badge", { "data-status": status }, text);

export const inProject = (path, project) =>
  path.startsWith(`${project}/`) ? path.slice(project.length + 1) : path;

export function duration(seconds) {
  if (seconds < 0.01) return `${(Math.max(seconds, 0) * 1000).toFixed(1)} ms`;
  if (seconds < 1) return `${Math.floor(seconds * 1000)} ms`;
  if (seconds < 10) return `${seconds.toFixed(1)} s`;
  if (seconds < 60) return `${Math.floor(seconds)} s`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes} m ${Math.floor(seconds % 60)} s`;
  return `${Math.floor(minutes / 60)} h ${minutes % 60} m`;
}

/** The time, after its day if that is not today. */
export function when(seconds) {
  const [date, today] = [new Date(seconds * 1000), new Date()];
  const day = date.getFullYear() === today.getFullYear() ? DAY : DATE;
  const isToday = date.toDateString() === today.toDateString();
  return el(
    "time",
    { title: MOMENT.format(date) },
    !isToday && [el("span", {}, day.format(date)), " "],
    CLOCK.format(date),
  );
}

/** The text is held as JSON, which no attribute can alter. */
export const copyButton = (text, name) =>
  el("button.copy", { "data-copy": JSON.stringify(text), "aria-label": `Copy the ${name}` }, "Copy");

/** A row is a key, the cell that names it, and its other cells. */
export function table(names, rows) {
  const head = el("tr", {}, ...names.map((name) => el("th", { scope: "col" }, name)));
  const row = ([key, name, ...cells]) =>
    el(
      "tr",
      { "data-key": key },
      el("th", { scope: "row" }, name),
      ...cells.map((cell) => el("td", {}, cell)),
    );
  return el("table", {}, el("thead", {}, head), el("tbody", {}, rows.map(row)));
}

/** `pages` has, by the name of each button, the choice that it makes, or null where it leads nowhere. */
export function pager(pages, attributesOf) {
  const button = ([name, choice]) =>
    el(
      "button",
      { "data-key": name, ...(choice ? attributesOf(choice) : { "aria-disabled": "true" }) },
      name,
    );
  return Object.values(pages).some(Boolean) && Object.entries(pages).map(button);
}
