// Make elements. Whatever is given as a child stays text.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
export const svg = (tag, attributes = {}, ...children) => filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
export const button = (label, click, attributes = {}) => html("button", { type: "button", class: "small", click, ...attributes }, label);
export const fillWith = (element, ...children) => element.replaceChildren(...children.flat(Infinity).filter(Boolean));
export const passageLink = (id, choice = 0) => `#write/${encodeURIComponent(id)}${choice ? `/${choice}` : ""}`;
