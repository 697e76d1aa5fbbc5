// Icons are strokes on a square of 24.
const PATHS = {
  build: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  file: "M6 3h8l4 4v14H6zM14 3v4h4",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  help: "M12 21a9 9 0 100-18 9 9 0 000 18zM9.5 9.5a2.5 2.5 0 114 2c-1 .7-1.5 1.2-1.5 2.2M12 17v.01",
  layers: "M12 4l9 5-9 5-9-5zM3 14.5l9 5 9-5",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 017 0v3",
  minus: "M5 12h14",
  play: "M7 4.5v15l12-7.5z",
  plus: "M12 5v14M5 12h14",
  pointer: "M6 3.5l12.5 8.5-5.5 1.5-3 5.5z",
  redo: "M15 5l5 5-5 5M20 10H9.5a5 5 0 000 10H13",
  trash: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  undo: "M9 5l-5 5 5 5M4 10h10.5a5 5 0 010 10H11",
};
const SVG = "http://www.w3.org/2000/svg";

/** An icon by its name here, or from a tool's own path data. */
export function icon(nameOrPath) {
  const [picture, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  path.setAttribute("d", PATHS[nameOrPath] ?? nameOrPath);
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.classList.add("icon");
  picture.ariaHidden = true;
  picture.append(path);
  return picture;
}
