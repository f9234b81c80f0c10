// Draws stacked bars from plain elements, so that they follow the page's width and colours.
// A series has a `name`, the number of its `colour`, and `counts` by date, as in "2026-01-31".

import { element as el } from "./dom.js";
import { DAY } from "./format.js";

const MOST_LABELS = 8;

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const highest = (days, series) =>
  Math.max(1, ...days.map((day) => sum(series.map(({ counts }) => counts[day] ?? 0))));

/** The least of 2, 4, 6, 8, 10, 20 and so on that holds `most`, so that its half is whole too. */
function ceiling(most) {
  const step = 2 * 10 ** Math.max(0, Math.ceil(Math.log10(most)) - 1);
  return Math.ceil(most / step) * step;
}

const stack = (day, series, top) =>
  series
    .map(
      ({ counts, colour }) =>
        counts[day] && el("i", { "data-colour": colour, style: { height: `${(100 * counts[day]) / top}%` } }),
    )
    .filter(Boolean);

export function chart(days, series) {
  const top = ceiling(highest(days, series));
  const every = Math.ceil(days.length / MOST_LABELS);
  const column = (day, index) => {
    const date = DAY.format(new Date(`${day}T12:00`));
    const parts = series
      .filter(({ counts }) => counts[day])
      .map(({ name, counts }) => `${name} ${counts[day]}`);
    const words = `${date}: ${parts.join(", ") || "none"}`;
    const label = (days.length - 1 - index) % every === 0 && el("span", {}, date);
    return el(
      "li",
      { title: words },
      el("span.stack", { role: "img", "aria-label": words }, stack(day, series, top)),
      el("span.label", { "aria-hidden": "true" }, label),
    );
  };
  const scale = [top, top / 2, 0].map((each) => el("span", {}, each.toLocaleString()));
  return [el("div.scale", { "aria-hidden": "true" }, scale), el("ol.bars", {}, days.map(column))];
}

/** One series, small enough for a table's cell, and to its own scale. */
export function sparkline(days, one) {
  const top = highest(days, [one]);
  return el(
    "span.spark",
    { "aria-hidden": "true" },
    days.map((day) => el("span.stack", {}, stack(day, [one], top))),
  );
}

export const legend = (series) => series.map(({ name, colour }) => el("li", { "data-colour": colour }, name));
