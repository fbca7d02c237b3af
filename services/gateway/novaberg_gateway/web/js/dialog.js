import { h } from "./dom.js";
import { icon } from "./icons.js";
import { button } from "./parts.js";

export function openDialog(title, content, kind) {
  const close = h(
    "button.round",
    { "aria-label": "Schließen", onclick: () => dialog.close() },
    icon("close"),
  );
  const dialog = h(
    "dialog",
    {
      class: kind,
      "aria-label": title,
      onclose: () => dialog.remove(),
      onmousedown: (event) => event.target === dialog && event.detail < 2 && dialog.close(),
    },
    h("div.sheet", {}, h("header", {}, h("h2", {}, title), close), content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Asks, and runs `act`. If that fails, the dialog stays open with the reason and what was typed. */
export function ask({ title, text, field, action, danger, act }) {
  const problem = h("p.problem", { role: "alert" });
  const confirm = h("button", { class: danger ? "danger" : "primary" }, action);
  // The second half of the double click that has opened the dialog is no answer.
  confirm.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());

  async function onsubmit(event) {
    event.preventDefault();
    confirm.disabled = true;
    try {
      await act();
      dialog.close();
    } catch (error) {
      problem.textContent = error.message;
      problem.scrollIntoView({ block: "nearest" });
      confirm.disabled = false;
    }
  }

  const cancel = button("Abbrechen", () => dialog.close());
  const form = h(
    "form",
    { onsubmit },
    h("p", {}, text),
    field,
    problem,
    h("div.actions", {}, cancel, confirm),
  );
  const dialog = openDialog(title, form);
  const input = form.querySelector("input, textarea");
  (input ?? cancel).focus();
  if (input instanceof HTMLInputElement) input.select();
}

export const labelled = (text, input) => h("label.field", {}, h("span", {}, text), input);
