// One field for each of the server's keys. It writes straight into its table, and leaves out what is blank.
import { fold, passageCalled, rename } from "./book.js";
import { button, html } from "./elements.js";
import { same } from "./merge.js";

let lists = 0;

const isBlank = (value) => value === "" || value === false || value?.length === 0;
const parted = (text, at) => text.split(at).map((one) => one.trim()).filter(Boolean);

/** `place` is { table, id, list }: `id` names it on the page, and `list` is the one that it is in. */
export function fields(desk, place, ...groups) {
  const keys = groups.flatMap((group) => desk.forms.groups[group]);
  return keys.length ? html("div", { class: "fields" }, keys.map((key) => field(desk, place, key))) : null;
}

function field(desk, place, key) {
  const id = `${place.id}.${key.name}`;
  const set = (value) => {
    const table = place.made?.() ?? place.table;
    if (isBlank(value)) delete table[key.name];
    else table[key.name] = value;
    desk.changed();
  };
  const [control, ...after] = CONTROLS[key.control]({ desk, place, key, set, value: place.table[key.name] });
  const help = key.help && html("small", { id: `${id}.help` }, key.help);
  control.id = id;
  if (help) control.setAttribute("aria-describedby", help.id);
  if (key.control === "flag") return html("label", { class: "field flag" }, control, html("span", {}, key.label, help));
  const label = html("label", { for: id }, html("span", {}, key.label));
  const line = key.control === "road" ? [html("div", { class: "inline" }, control, after)] : [control, after];
  return html("div", { class: `field is-${key.control}` }, label, line, help);
}

function typed(tag, value, input, attributes = {}) {
  const control = html(tag, { autocomplete: "off", input: () => input(control.value), ...attributes });
  control.value = value ?? "";
  return control;
}

/** A menu that is filled only as it is opened, since it may list every passage. */
function adder(label, entries, add) {
  const refill = () => menu.replaceChildren(new Option(label, ""), ...entries().map(([value, words]) => new Option(words, value)));
  const change = () => {
    const { value } = menu;
    menu.value = "";
    if (value) add(value);
  };
  const menu = html("select", { class: "adder", "aria-label": label, focus: refill, pointerdown: () => menu.matches(":focus") || refill(), change }, new Option(label, ""));
  return menu;
}

function conditionAdder(desk, label, control, joined) {
  const entries = () => [
    ...desk.marks().flatMap((name) => [[name, `has ${name}`], [`not ${name}`, `has no ${name}`]]),
    ...(desk.draft.passages ?? []).flatMap(({ id }) => [[`seen ${id}`, `has been to ${id}`], [`not seen ${id}`, `has not been to ${id}`]]),
  ];
  return adder(label, entries, (clause) => {
    control.value = joined(control.value.trimEnd(), clause);
    control.dispatchEvent(new Event("input"));
    control.focus();
  });
}

const CONTROLS = {
  line: ({ value, set }) => [typed("input", value, set)],
  text: ({ value, set }) => [typed("textarea", value, set, { rows: 3 })],
  number: ({ value, set, key }) => [
    typed("input", value, (text) => set(/^-?\d{1,9}$/.test(text) ? Number(text) : text), { inputmode: "numeric", placeholder: key.blank }),
  ],
  words: ({ value, set }, list) => [typed("input", [value ?? []].flat().join(", "), (text) => set(parted(text, ",")), { list, autocapitalize: "off" })],
  marks: (given) => CONTROLS.words(given, "marks"),
  flag: ({ value, set }) => [html("input", { type: "checkbox", checked: Boolean(value), change: ({ target }) => set(target.checked) })],

  /** A file may have a table in place of a name, which stays for as long as its line does. */
  lines({ value = [], set }) {
    const line = (one) => (typeof one === "string" ? one : `${one.name ?? one.unit ?? one.sheet}`.replace(/\s+/g, " ").trim());
    const read = (text) => {
      const unused = [...value];
      return parted(text, "\n").map((said) => {
        const place = unused.findIndex((one) => line(one) === said);
        return place < 0 ? said : unused.splice(place, 1)[0];
      });
    };
    return [typed("textarea", value.map(line).join("\n"), (text) => set(read(text)), { rows: 2 })];
  },

  pick({ value = "", set, key }) {
    const choices = key.choices.some(([one]) => same(one, value)) ? key.choices : [...key.choices, [value, `${value.name ?? (value.rules ? "Its own" : value)}`]];
    const options = choices.map(([one, label]) => new Option(label, "", false, same(one, value)));
    options.forEach((option, place) => (option.value = place));
    return [html("select", { change: ({ target }) => set(choices[target.value][0]), "data-redraws": key.name === "ending" }, options)];
  },

  prose({ desk, value, set }) {
    const area = typed("textarea", value, set, { rows: 3 });
    return [area, conditionAdder(desk, "Add a paragraph for a party that…", area, (text, clause) => `${text}${text && "\n\n"}[if ${clause}] `)];
  },

  condition({ desk, value, set }) {
    const input = typed("input", value, set, { placeholder: "lamp and not 3 coins", autocapitalize: "off" });
    return [input, conditionAdder(desk, "Add: the party…", input, (text, clause) => `${text}${text && " and "}${clause}`)];
  },

  /** It changes only once it is whole, or its roads would follow it through other names. */
  name({ desk, place, key, value }) {
    const refusal = html("p", { class: "error", role: "alert", hidden: true });
    const change = () => {
      if (input.value.trim() === (place.table[key.name] ?? "")) return;
      refusal.textContent = rename(desk.draft, place.list, place.table, input.value.trim());
      refusal.hidden = !refusal.textContent;
      if (refusal.hidden) desk.renamed();
    };
    const input = typed("input", value, () => {}, { change, "data-when-whole": true, autocapitalize: "off" });
    return [input, refusal];
  },

  road({ desk, value, set, key }) {
    const open = () => (fold(input.value) ? desk.open(desk.passageFor(input.value.trim())) : input.focus());
    const change = () => fold(input.value) && !passageCalled(desk.draft, input.value) && desk.passageFor(input.value.trim());
    const input = typed("input", value, (text) => set(text.trim()), { list: "roads", change, placeholder: "A passage, old or new", autocapitalize: "off" });
    return [input, button("Go", open, { "aria-label": `Go to the passage: ${key.label}` })];
  },

  foes({ desk, value = [], set }) {
    const redrawing = (names) => {
      set(names);
      desk.redraw();
    };
    const change = () => {
      const name = input.value.trim();
      input.value = "";
      if (fold(name)) redrawing([...value, desk.npcFor(name).name]);
    };
    const known = html("datalist", { id: `foes-${++lists}` }, (desk.draft.npcs ?? []).map(({ name }) => new Option(name)));
    const input = typed("input", "", () => {}, { list: known.id, change, "data-when-whole": true, placeholder: "Add an NPC, old or new" });
    const chosen = value.map((name, place) => button(`${name} ✕`, () => redrawing(value.toSpliced(place, 1)), { "aria-label": `Take out ${name}` }));
    return [input, known, html("div", { class: "chips" }, chosen)];
  },
};
