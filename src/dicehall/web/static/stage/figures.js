// A figure's token and plate, as markup that `morph` keeps up to date.

const MOST_PIPS = 8;
const SVG = "http://www.w3.org/2000/svg";

export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

export function shape(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** A scene as the server sends it, with each figure and its token made one. */
export function readScene(json) {
  const scene = JSON.parse(json);
  return { ...scene, figures: scene.figures.map(({ token, ...more }) => ({ ...token, ...more, side: token.side ? 1 : 0 })) };
}

function gauge({ label, value, full, sides, rising }) {
  const most = Math.max(full, value);
  const share = `${most > 0 ? (100 * Math.max(value, 0)) / most : 0}%`;
  const drawn = sides && most <= MOST_PIPS
    ? make("span", "studs", ...Array.from({ length: most }, (_, n) => make("i", `d${sides}${n < value ? "" : " gone"}`)))
    : shape("svg", { class: "level" }, ...["drain", "held"].map((part) => shape("rect", { class: part, width: share, height: "100%" })));
  const state = rising || value * 3 > full * 2 ? "" : value * 3 > full ? " worn" : " low";
  return make("span", `gauge${state}`, make("span", "gauge-label", label), drawn, make("b", "", value));
}

/** A name that is cut short keeps the number that tells it from its like. */
function name(label) {
  const [, words, number] = label.match(/^(.*?)((?: #?\d{1,2})?)$/s);
  return make("span", "name", make("span", "", words), number && make("span", "", number.trim()));
}

export function plate({ label, meters, facts, stores, tags }) {
  return [
    name(label),
    ...meters.map(gauge),
    ...facts.map((fact) => make("span", "gauge fact", make("span", "gauge-label", fact.label), make("b", "", fact.text))),
    make("span", "racks", ...stores.map((store) => make("i", store.ready ? "" : "gone"))),
    make("span", "marks", ...tags.map((tag) => make("span", `mark ${tag.tone}`, tag.text))),
  ];
}

export const picture = (figure) => shape("svg", { "aria-hidden": true }, shape("use", { href: figure.picture }));

/** All that the token shows, for somebody who cannot see it. */
export function inWords(figure, { ruler, links, figures }) {
  const named = (id) => figures.find((one) => one.id === id)?.label;
  return [
    figure.label + (figure.out ? " (out)" : ""),
    ...(ruler ? [`at ${ruler.unit} ${figure.place}`] : []),
    ...figure.meters.slice(0, 1).map(({ label, value, full }) => `${label} ${value} of ${full}`),
    ...figure.stores.map(({ label, ready }) => `${label} ${ready ? "ready" : "spent"}`),
    ...figure.tags.map((tag) => tag.text),
    ...links.filter((link) => link.source === figure.id && named(link.target)).map((link) => `${link.label || "on"}: ${named(link.target)}`),
  ].join(", ");
}
