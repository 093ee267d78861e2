// Keyboard shortcuts. They work whichever control was last clicked, but a text field keeps its keys, and so does a
// control that was reached with Tab.

const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
let isTabbing = false; // whether the focus came by the Tab key

addEventListener("pointerdown", () => (isTabbing = false), true);
addEventListener("keydown", ({ key }) => (isTabbing ||= key === "Tab"), true);

function needs(control, code) {
  if (control.matches("textarea, input[type=text]")) return true;
  if (!isTabbing) return false;
  if (code === "Space") return control.matches("button, select, [type=checkbox], [type=radio]");
  return ARROWS.includes(code) && control.matches("select, #volume, [type=radio]");
}

/** `actions` are functions, by key code. */
export function onKeys(actions) {
  addEventListener("keydown", (event) => {
    const { target, code } = event;
    if (!actions[code] || needs(target, code) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!isTabbing) target.blur(); // or it would show a focus ring, as if the key were its own
    actions[code]();
  });
}
