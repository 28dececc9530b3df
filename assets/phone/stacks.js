// Fits each stack of several cards into its room: spread out if it can be, or else with its buried ranks written out.

import { all } from "./dom.js";

// In card widths. cards.css has the same figures.
const STEP = 0.42;
const WHOLE_CARD = 1.4;
const TOP_OF_CARD = 0.48;
// In pixels.
const RANK_WIDTH = 13;
const RANK_HEIGHT = 12;
const EDGES = 8;

/** @param {HTMLElement} stack */
function plan(stack) {
  const buried = stack.querySelectorAll(".rank").length;
  const width = stack.offsetWidth;
  const height = (stack.parentElement?.clientHeight ?? 0) - EDGES;
  if ((buried * STEP + WHOLE_CARD) * width <= height + EDGES) return { stack, leftOut: 0 };
  const mostColumns = Math.max(1, Math.floor(width / RANK_WIDTH));
  /** @type {(top: number) => number} */
  const rowsAbove = (top) => Math.floor((height - top * width) / RANK_HEIGHT);
  const isCropped = rowsAbove(WHOLE_CARD) * mostColumns < buried;
  const mostRows = Math.max(1, rowsAbove(isCropped ? TOP_OF_CARD : WHOLE_CARD));
  const columns = Math.min(mostColumns, Math.ceil(buried / mostRows));
  const rows = Math.min(mostRows, Math.ceil(buried / columns));
  return { stack, columns, rows, isCropped, leftOut: Math.max(0, buried - rows * columns) };
}

export function fitStacks() {
  const stacks = all("main .stack:has(.buried)");
  for (const { stack, columns, rows, isCropped, leftOut } of stacks.map(plan)) {
    stack.classList.toggle("listed", Boolean(rows));
    stack.classList.toggle("cropped", Boolean(isCropped));
    stack.dataset.columns = `${columns ?? ""}`;
    stack.style.setProperty("--rows", `${rows ?? ""}`);
    // If even the ranks don't fit, the first that does becomes an ellipsis.
    all(".rank", stack).forEach((rank, i) => {
      rank.hidden = i < leftOut;
      rank.classList.toggle("more", leftOut > 0 && i === leftOut);
    });
  }
}
