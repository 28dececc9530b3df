// Line drawings for buttons, on a grid of 24. The table's buttons have the same ones.

const SVG = "http://www.w3.org/2000/svg";
/** @type {Record<string, string>} */
const PATHS = {
  hint: "M9.5 16C9.5 13.5 6.8 12.6 6.8 9.4A5.2 5.2 0 0 1 17.2 9.4C17.2 12.6 14.5 13.5 14.5 16ZM10.3 19.6H13.7",
  undo: "M9 5L4.5 9.5L9 14M5 9.5H14.5A4.8 4.8 0 0 1 14.5 19H10",
  redo: "M15 5L19.5 9.5L15 14M19 9.5H9.5A4.8 4.8 0 0 0 9.5 19H14",
  last_trick: "M10.5 5H19V17H10.5ZM7 7.5L4 8.5L7.5 19.5L13 19.8",
  log: "M9 7H19M9 12H19M9 17H16M5 7H5.1M5 12H5.1M5 17H5.1",
  pause: "M8.5 6V18M15.5 6V18",
  resume: "M8.5 6L18 12L8.5 18Z",
  menu: "M5 7H19M5 12H19M5 17H19",
  piles: "M7 10H17V20H7ZM7 6.8H17M7 3.6H17",
  last_score: "M6 6V18M10 6V18M14 6V18M18 6V18M3.5 15.5L20.5 8.5",
  resign: "M6 20V4.5H18L15 8.5L18 12.5H6",
  rules: "M12 7C10 5.5 7 5 4 5.5V18C7 17.5 10 18 12 19.5C14 18 17 17.5 20 18V5.5C17 5 14 5.5 12 7V19.5",
  last_awards: "M8 4.5H16V10A4 4 0 0 1 8 10ZM12 14V19M8.5 19.5H15.5M8 6.5H4.5L6 10.5H8M16 6.5H19.5L18 10.5H16",
  leave: "M13 4.5H5.5V19.5H13M10.5 12H20M16.5 8.5L20 12L16.5 15.5",
  earlier: "M6 14.5L12 8.5L18 14.5",
  later: "M6 9.5L12 15.5L18 9.5",
  tray: "M3 17H21M5 17A7 7 0 0 1 19 17M12 10V7.5",
  heart: "M12 21C5 15.5 2 12.5 2 8.5A5.3 5.3 0 0 1 12 6.2A5.3 5.3 0 0 1 22 8.5C22 12.5 19 15.5 12 21Z",
  close: "M6.5 6.5L17.5 17.5M17.5 6.5L6.5 17.5",
  hand: "M11 4H21V18H11ZM7 6.5L2.5 8L6.5 21L12 21",
};

/** @type {(name: string) => SVGElement} */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.classList.add("icon");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}
