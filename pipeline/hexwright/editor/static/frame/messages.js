// Toasts, which pass; the banner, which stays; and dialogs, which ask.
import { button, byId, el, fill } from "./widgets.js";

// In milliseconds. An error takes longer to read.
const TOAST_TIME = { good: 4000, note: 5000, warning: 8000, error: 12000 };

/** `level` is "good", "note", "warning" or "error". */
export function toast(message, level = "note") {
  for (const earlier of [...byId("toasts").children]) if (earlier.textContent === message) earlier.remove();
  const close = () => shown.remove();
  const closer = button("", close, { look: "quiet", icon: "close", title: "Dismiss" });
  const shown = el(`div.toast.${level}`, el("span", message), closer);
  byId("toasts").append(shown);
  setTimeout(close, TOAST_TIME[level]);
}

/** Show this over the map until it is called with nothing. */
export function showBanner(...contents) {
  fill(byId("banner"), contents);
  byId("banner").hidden = !contents.length;
}

/**
 * Gives the values of the body's named controls once `confirm` is pressed, or null if it is cancelled.
 * Without `confirm` it only has a button to close it.
 */
export function openDialog(
  { title, body, confirm, cancel = confirm ? "Cancel" : "Close", look = "primary", wide },
) {
  const buttons = [
    button(cancel, () => dialog.close()),
    confirm && button(confirm, null, { look, type: "submit" }),
  ];
  const form = el("form", el("h2", title), el("div.body", body), el("footer", buttons));
  const dialog = el(wide ? "dialog.wide" : "dialog", { ariaLabel: title }, form);
  document.body.append(dialog);
  dialog.showModal();
  (form.querySelector(".body :is(input, select, textarea)") ?? form.querySelector("footer > :last-child"))
    .focus();
  return new Promise((resolve) => {
    const finish = (values) => {
      dialog.remove();
      resolve(values);
    };
    dialog.addEventListener("close", () => finish(null));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      finish(Object.fromEntries(new FormData(form)));
    });
  });
}
