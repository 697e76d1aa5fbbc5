// The map is drawn on a canvas, and only what is in view, so that 20,000 hexes stay quick.
const TONES = { error: "#d81e12", warning: "#f29a00", note: "#1672c4", waived: "#6b747c" };
const INKS = { space: "#1443a8", box: "#8a1ca8", cell: "#00776b" };
const canvas = byId("canvas");
const pen = canvas.getContext("2d");
const view = { x: 0, y: 0, zoom: 1 };
let stacks, shaded, marked, chosen, frame, resting;

function redraw() {
  frame ??= requestAnimationFrame(() => draw(false));
  clearTimeout(resting);
  resting = setTimeout(() => draw(true), 200);
}

function draw(sharp) {
  cancelAnimationFrame(frame);
  frame = null;
  const density = window.devicePixelRatio;
  const scale = view.zoom * density;
  [canvas.width, canvas.height] = [canvas.clientWidth * density, canvas.clientHeight * density];
  pen.setTransform(scale, 0, 0, scale, canvas.width / 2 - view.x * scale, canvas.height / 2 - view.y * scale);
  Object.assign(pen, { lineJoin: "round", textAlign: "center", textBaseline: "middle", imageSmoothingQuality: "high" });
  const inView = (spot) => {
    const [x, y] = center(spot);
    return Math.abs(x - view.x) < canvas.width / 2 / scale + map.step
      && Math.abs(y - view.y) < canvas.height / 2 / scale + map.step;
  };
  if (map.image) pen.drawImage(sharp && scale > map.shrink ? map.image : map.bitmap, 0, 0, ...map.size);
  const outlined = byId("outlines").checked ? outlinedSpots() : [];
  if (outlined.length) drawOutlines(outlined);
  for (const { path, color } of shaded) paint(path, color, 3, 0.55, "#0009");
  for (const { path, level } of [...marked].reverse()) paint(path, TONES[level], 3, 0.35, "#fff");
  for (const [spot, pieces] of stacks) if (inView(spot)) drawStack(center(spot), pieces);
  for (const spot of outlined.filter(inView)) writeName(spot, INKS[shapeOf(spot).kind]);
  for (const { hexes, level } of marked) {
    for (const spot of hexes.filter(isFault)) writeName(spot, TONES[level]);
  }
  if (chosen.length) paint(outline(chosen), "#111", 2, 0, "#fff", [6, 4]);
}

// The shapes that are drawn over a scan. A map that has none shows them itself.
const outlinedSpots = () => (map.drawn ? [] : shapeSpots().filter((spot) => shapeOf(spot).kind in INKS));

function drawOutlines(spots) {
  for (const [kind, ink] of Object.entries(INKS)) {
    paint(outline(spots.filter((spot) => shapeOf(spot).kind === kind)), ink, 1.5, 0.08, "#fffc");
  }
  if (!map.links) return;
  paint(joinCenters(map.touching), INKS.space, 1, 0, "#0000", [2, 4]);
  paint(joinCenters(map.links), INKS.space, 2.5, 0, "#fffc");
}

// A cell shows only its number. A name goes above any pieces, and is left out where it would not fit.
function writeName(spot, ink) {
  const { kind, center: [x, y] } = shapeOf(spot);
  const text = kind === "cell" ? map.labels[spot].split(" ").at(-1) : map.labels[spot];
  const [left, , right] = measure([spot]);
  pen.font = `600 ${12 / view.zoom}px system-ui, sans-serif`;
  const room = Math.max(right - left, map.step) * 1.3;
  if (kind !== "fault" && pen.measureText(text).width > room) return;
  const lift = stacks.has(spot) ? pieceSide() * 0.6 + 7 / view.zoom : 0;
  Object.assign(pen, { fillStyle: ink, strokeStyle: "#fff", lineWidth: 4 / view.zoom });
  pen.strokeText(text, x, y - lift);
  pen.fillText(text, x, y - lift);
}

const pieceSide = () => map.step * (map.centers ? 0.56 : 0.45);

function paint(path, color, width, opacity, halo = color, dashes = []) {
  Object.assign(pen, { fillStyle: color, globalAlpha: opacity, globalCompositeOperation: "multiply" });
  pen.fill(path);
  Object.assign(pen, { strokeStyle: halo, lineWidth: (width + 2) / view.zoom, globalAlpha: 1 });
  pen.globalCompositeOperation = "source-over";
  pen.stroke(path);
  Object.assign(pen, { strokeStyle: color, lineWidth: width / view.zoom });
  pen.setLineDash(dashes.map((length) => length / view.zoom));
  pen.stroke(path);
  pen.setLineDash([]);
}

function drawStack([x, y], pieces) {
  const side = pieceSide();
  const shown = pieces.slice(side * view.zoom < 8 ? -1 : -3);
  Object.assign(pen, { strokeStyle: "#222", lineWidth: Math.min(side / 14, 1 / view.zoom) });
  let shift;
  shown.forEach(({ color }, i) => {
    shift = (i - (shown.length - 1) / 2) * side * 0.1;
    pen.fillStyle = color;
    pen.fillRect(x - side / 2 + shift, y - side / 2 - shift, side, side);
    pen.strokeRect(x - side / 2 + shift, y - side / 2 - shift, side, side);
  });
  if (side * view.zoom < 20) return;
  const top = shown.at(-1);
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(pen.fillStyle.slice(at, at + 2), 16));
  pen.fillStyle = 0.3 * red + 0.59 * green + 0.11 * blue < 125 ? "#fff" : "#111";
  const write = (text, size, down) => {
    pen.font = `600 ${side * size}px system-ui, sans-serif`;
    pen.fillText(text, x + shift, y - shift + side * down, side * 0.9);
  };
  if (side * view.zoom >= 40) write(top.name.length > 14 ? `${top.name.slice(0, 13)}…` : top.name, 0.17, -0.32);
  write(top.factors, 0.3, 0.02);
  if (pieces.length > 1) write(`+${pieces.length - 1}`, 0.22, 0.34);
}
