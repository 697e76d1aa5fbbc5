// Edits, which are saved one after another, and questions; and keeping the page in step with the files.
import { openDialog, showBanner, toast } from "./messages.js";
import { call, LOCKED, Refusal, track, UNREACHABLE } from "./requests.js";
import { announce, editor, on } from "./state.js";
import { button, byId, count, el } from "./widgets.js";

// How often, in milliseconds, to look for changes by other programs, and to try a locked file again.
const WATCH_EVERY = 500;
const RETRY_EVERY = 2000;

const unsaved = []; // each is {path, request, settle}, and the first is being saved
const followers = [];
let refreshing = Promise.resolve();
let lastEdit = Promise.resolve();
let activity = 0; // counts the page's own edits and readings

export const listTools = () => call("tools");

/** Save an edit. Gives true once the page shows the game as it then is, or false once the user is told why not. */
export const edit = (name, request = {}) => enqueue(`edits/${name}`, request);
export const finishSaving = () => lastEdit;
export const undo = () => enqueue("undo", {});
export const redo = () => enqueue("redo", {});

/** The answer to a query, or null once the user is told why there is none. */
export async function ask(name, request = {}) {
  try {
    return await track(call(`queries/${name}`, request));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message, "error");
    return null;
  }
}

/**
 * Keep a query's answer up to date as the game, the map and the tab change. `makeRequest` gives nothing while
 * it is not wanted. An edit is done only when `take` has had the new answer, so a stroke need never flicker.
 */
export function follow(name, makeRequest, take) {
  let asked;
  let answered;
  const update = () => {
    const request = makeRequest();
    const question = request && JSON.stringify([editor.revision, request]);
    if (question && question !== asked) {
      answered = track(ask(name, request).then((answer) => answer && question === asked && take(answer)));
    }
    asked = question;
    return answered;
  };
  followers.push(update);
  on("map", update);
  on("tool", update);
  return update;
}

/** A dropped file's contents, as a request's field of `bytes` takes them. */
export function encodeFile(file) {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return track(
    new Promise((resolve, reject) => {
      reader.onload = () => resolve(reader.result.slice(reader.result.indexOf(",") + 1));
      reader.onerror = () => reject(reader.error);
    }),
  );
}

/** Read the game now, and again whenever another program changes it. */
export async function watchGame() {
  await refresh();
  showSaved("saved", "Saved");
  addEventListener("beforeunload", (event) => unsaved.length && event.preventDefault());
  setTimeout(lookForChanges, WATCH_EVERY);
}

async function lookForChanges() {
  try {
    await refreshing;
    const before = activity;
    const revision = unsaved.length ? editor.revision : await call("revision");
    if (revision !== editor.revision && activity === before) {
      await refresh();
      toast("Reloaded, since the game's files have changed.");
    }
  } catch (error) {
    if (error.status === UNREACHABLE) return showStopped();
  }
  setTimeout(lookForChanges, WATCH_EVERY);
}

function refresh() {
  activity += 1;
  const reading = refreshing.then(async () => {
    const state = await call("state");
    if (state.revision === editor.revision) return;
    Object.assign(editor, state);
    announce("game");
    announce("history");
  });
  refreshing = reading.catch(() => {});
  return track(reading.then(() => Promise.all(followers.map((update) => update()))));
}

function enqueue(path, request) {
  activity += 1;
  lastEdit = new Promise((settle) => unsaved.push({ path, request, settle }));
  if (unsaved.length === 1) saveAll();
  return track(lastEdit);
}

// The game is read again only when the edits run out, so quick strokes do not wait for each other.
async function saveAll() {
  const outcomes = [];
  showSaved("saving", "Saving…");
  while (unsaved.length) {
    const isSaved = await save(unsaved[0]);
    outcomes.push([unsaved.shift(), isSaved]);
  }
  if (outcomes.every(([, isSaved]) => isSaved)) showSaved("saved", "Saved");
  else showSaved("failed", "The last change was not made");
  await refresh().catch((error) => toast(error.message, "error"));
  for (const [{ settle }, isSaved] of outcomes) settle(isSaved);
}

async function save(waiting) {
  while (!waiting.isDiscarded) {
    try {
      editor.history = await call(waiting.path, waiting.request);
      showBanner();
      announce("history");
      return true;
    } catch (error) {
      if (error.status === LOCKED) await waitForLock(error.message);
      else if (!await explain(error)) break;
    }
  }
  showBanner();
  return false;
}

// Tell the user of a refusal, and give true if its cause has been removed.
async function explain({ message, answer }) {
  if (!answer?.copy) {
    toast(`Not changed: ${message}.`, "error");
    return false;
  }
  showSaved("failed", "Not saved yet");
  if (!await offerCopy(answer)) return false;
  showSaved("saving", "Saving…");
  return save({ path: "edits/copy-to-csv", request: answer.copy });
}

/** Ask whether a read-only source should give way to a CSV copy. */
export function offerCopy({ file, message }) {
  const offer =
    `Hexwright can copy the rows and columns that it reads to a CSV file, and use that from now on. ` +
    `${file} stays as it is, and later changes to it will not reach the game.`;
  const body = [el("p", `${message}.`), el("p", offer)];
  return openDialog({ title: "This file is read-only", body, confirm: "Make a CSV copy" });
}

let endWait;

function waitForLock(message) {
  const discard = () => {
    for (const waiting of unsaved) waiting.isDiscarded = true;
    endWait();
  };
  showSaved("failed", `${count(unsaved.length, "change")} not saved yet`);
  // The banner is left alone while it says the same, or its buttons would vanish under the pointer.
  if (!byId("banner").textContent.includes(message)) {
    const text = el(
      "span",
      el("strong", `${message}.`),
      " Your work is kept here, and is saved as soon as it can be.",
    );
    showBanner(text, button("Try again", () => endWait()), button("Discard", discard, { look: "danger" }));
  }
  return new Promise((resolve) => {
    endWait = resolve;
    setTimeout(resolve, RETRY_EVERY);
  });
}

function showStopped() {
  showSaved("failed", "Stopped");
  const advice = " All that was shown as saved is in your files. Run hexwright edit again to go on.";
  showBanner(el("span", el("strong", "The editor has been stopped."), advice));
}

function showSaved(state, text) {
  Object.assign(byId("saved"), { className: state, textContent: text });
}
