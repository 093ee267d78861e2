/** Children that are strings stay text. */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** Touches the page only for a change, since the HUD is set in every frame. */
export function setText(element, value) {
  if (element.textContent !== String(value)) element.textContent = value;
}

export function setShown(element, shown) {
  if (element.hidden === Boolean(shown)) element.hidden = !shown;
}
