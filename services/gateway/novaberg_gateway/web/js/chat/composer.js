import { characterName } from "../api.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { toast } from "../parts.js";
import { ofPair } from "../storage.js";
import { number } from "../words.js";

const LONGEST = 8000;
const hasKeyboard = matchMedia("(pointer: fine)");

export function composer(say, conversation, signal) {
  const input = h(
    "textarea",
    { rows: 1, "aria-label": "Nachricht", placeholder: `Schreib ${characterName()} …` },
    ofPair.get("draft"),
  );
  const write = (text) => ofPair.set("draft", (input.value = text));
  input.oninput = () => ofPair.set("draft", input.value);
  const form = h(
    "form.composer",
    {},
    input,
    h("button.primary.round", { "aria-label": "Senden" }, icon("send")),
  );

  form.onsubmit = (event) => {
    event.preventDefault();
    const text = input.value.trim();
    const length = [...text].length;
    if (length > LONGEST) {
      return toast(
        `Das sind ${number(length)} Zeichen. Schick es in Teilen von höchstens ${number(LONGEST)}.`,
        "bad",
      );
    }
    write("");
    if (text) say(text);
  };
  input.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  };
  const giveBack = ({ detail }) => {
    write([detail.text, input.value].filter(Boolean).join("\n"));
    toast(`Die Nachricht wurde nicht angenommen. ${detail.reason}`, "bad");
  };
  conversation.addEventListener("refused", giveBack, { signal });
  // On a phone, focus would cover the conversation with the keyboard.
  form.offerFocus = () => hasKeyboard.matches && input.focus();
  return form;
}
