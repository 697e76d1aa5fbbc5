// Files that the user drops on the page, or chooses.
import { icon } from "./icons.js";
import { openDialog, toast } from "./messages.js";
import { ask, encodeFile } from "./server.js";
import { editor } from "./state.js";
import { button, el, hint } from "./widgets.js";

// As in limits.py. A file is refused here before it is read, and again by the server.
const KINDS = {
  picture: { most: 200e6, accept: "image/*,.pdf,.tif,.tiff", formats: "PNG, JPEG, TIFF, SVG or PDF" },
  table: { most: 50e6, accept: ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods", formats: "CSV, xlsx, xls or ods" },
};

/** The {name, content} of a "picture" or a "table" for a request, or null once the user is told why not. */
export async function readDropped(file, kind) {
  const { most } = KINDS[kind];
  if (file.size > most) {
    toast(`${file.name} is larger than the limit of ${most / 1e6} MB.`, "error");
    return null;
  }
  const content = file.size > 0 && await encodeFile(file).catch(() => null);
  if (!content) toast(`${file.name} is empty, or is no file that can be read.`, "error");
  if (!content) return null;
  const dropped = { name: file.name, content };
  return kind === "picture" && /\.pdf$/i.test(file.name) ? choosePage(dropped) : dropped;
}

async function choosePage(pdf) {
  const previews = await ask("pdf-pages", pdf);
  if (!previews || previews.length === 1) return previews && pdf;
  const offer = (src, i) =>
    el("label", src && el("img", { src, alt: "" }), el("span", makeRadio(i + 1), `Page ${i + 1}`));
  const makeRadio = (value) => el("input", { type: "radio", name: "page", value, checked: value === 1 });
  const body = el("div.pages", previews.map(offer));
  const chosen = await openDialog({
    title: `Which page of ${pdf.name}?`,
    body,
    confirm: "Use it",
    wide: true,
  });
  return chosen && { ...pdf, page: Number(chosen.page) };
}

/** Open the browser's dialog for a "picture" or a "table". */
export function chooseFile(kind, take) {
  const onchange = () => chooser.files[0] && take(chooser.files[0]);
  const chooser = el("input", { type: "file", accept: KINDS[kind].accept, onchange });
  chooser.click();
}

/** An invitation to drop a file, with a button for those who would rather choose it. */
export function dropZone(kind, title, take) {
  return el(
    "div.drop-zone",
    icon("M12 16V4M7 9l5-5 5 5M4 15v5h16v-5"),
    el("strong", title),
    hint(KINDS[kind].formats),
    button("Choose a file…", () => chooseFile(kind, take), { look: "primary" }),
  );
}

const holdsFiles = (event) => event.dataTransfer.types.includes("Files");
const showDragging = (isOver) => document.body.classList.toggle("file-over", isOver);

// Left to itself, the browser would open the file in place of this page.
addEventListener("dragover", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  showDragging(Boolean(editor.tool?.drop));
});
addEventListener("dragleave", (event) => event.relatedTarget || showDragging(false));
addEventListener("drop", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  showDragging(false);
  const [file, ...others] = event.dataTransfer.files;
  if (document.querySelector("dialog[open]")) return;
  if (others.length) toast("Drop one file at a time.", "warning");
  else if (editor.tool?.drop) editor.tool.drop(file);
  else toast("Drop scans and unit tables under Start, and counter sheets under Pieces.");
});
