// Builds and updates elements, and words the numbers in them, for every page.

/** A new element, from `tag.class.class`. Strings among the children stay text, and null and false are left out. */
export function make(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...children.flat().filter((child) => child !== null && child !== false && child !== undefined));
  return element;
}

export const byId = (id) => document.getElementById(id);

/** Touches the page only for a change, so it can be called in every frame. So can `setShown`. */
export function setText(element, value) {
  if (element.textContent !== String(value)) element.textContent = value;
}

export function setShown(element, shown) {
  if (element.hidden === Boolean(shown)) element.hidden = !shown;
}

/** Shows a message in an element, or hides the element if there is none. */
export function setMessage(element, message) {
  setText(element, message ?? "");
  setShown(element, message);
}

/** Whether most of an element is on the screen, or it fills most of the screen, as under a zoom. */
export function isInView(element) {
  const [box, view] = [element.getBoundingClientRect(), visualViewport];
  const shown = (start, length, viewStart, viewLength) =>
    (Math.min(start + length, viewStart + viewLength) - Math.max(start, viewStart)) / Math.min(length, viewLength);
  const across = shown(box.left, box.width, view.offsetLeft, view.width);
  return !document.hidden && Math.min(across, shown(box.top, box.height, view.offsetTop, view.height)) >= 0.75;
}

/** As "m:ss". A time that falls just short of a second counts as that second. */
export function clock(seconds) {
  const whole = Math.floor(seconds + 0.05);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
