// The forms of a passage and of the setting.
import { add, fold, move, remove, setAside } from "./book.js";
import { fields } from "./controls.js";
import { button, html } from "./elements.js";
import { KEY } from "./merge.js";

const RESULTS = { success: "✓ On success", failure: "✗ On failure" };
const STRUCTURE = [KEY, "choices", "detours", "success", "failure"];

const placeOf = (table, list) => ({ table, list, id: table[KEY] });
const namesIn = (desk, groups) => groups.flatMap((group) => desk.forms.groups[group].map(({ name }) => name));

/** A table that is made only once something is entered in it. */
const inner = (outer, id, name) => ({ table: outer[name] ?? {}, id: `${id}.${name}`, made: () => (outer[name] ??= {}) });

/** Fields that are out of the way unless they hold something. */
function tucked(desk, place, summary, ...groups) {
  const held = namesIn(desk, groups).some((name) => name in place.table);
  const inside = fields(desk, place, ...groups);
  return inside && html("details", { class: "more", id: `${place.id}.${groups[0]}.more`, open: held }, html("summary", {}, summary), inside);
}

/** A file's keys that no form has, so that they can be taken out. */
function strays(desk, table, groups, others = STRUCTURE) {
  const known = [...others, ...namesIn(desk, groups)];
  const drop = (name) => () => {
    delete table[name];
    desk.changed();
    desk.redraw();
  };
  return Object.keys(table ?? {}).filter((name) => !known.includes(name)).map((name) =>
    html("p", { class: "row apart stray" }, `Not understood: ${name}, ${table[name]}`, button("Take it out", drop(name))));
}

function adding(desk, table, list, label, item = () => ({})) {
  const click = () => {
    const made = add(table, list, item());
    desk.changed();
    desk.redraw(made[KEY]);
  };
  return button(label, click, { class: "", disabled: table[list]?.length >= desk.forms.most[list] });
}

function deleting(desk, table, list, item, what, name) {
  const click = () => desk.binned(remove(desk.draft, table, list, item, name() ? `the ${what} “${name()}”` : `a nameless ${what}`));
  return button(list === "passages" ? "Delete this passage" : "Delete", click, { class: "small danger", "aria-label": `Delete this ${what}` });
}

function card(desk, table, list, item, what, ...inside) {
  const place = table[list].indexOf(item);
  const title = `${what[0].toUpperCase()}${what.slice(1)} ${place + 1}`;
  const shift = (sign, word, by) => {
    const click = () => {
      move(table, list, item, by);
      desk.changed();
      desk.redraw();
    };
    return table[list][place + by] && button(sign, click, { id: `${item[KEY]}.${word}`, "aria-label": `Move ${word}` });
  };
  const tools = [shift("↑", "up", -1), shift("↓", "down", 1), deleting(desk, table, list, item, what, () => item.label ?? item.name ?? item.if)];
  const heading = html("div", { class: "row apart" }, html("h3", {}, title), html("span", { class: "row" }, tools));
  return html("div", { class: `panel stack ${list}`, id: item[KEY], role: "group", "aria-label": title }, heading, inside);
}

function result(desk, choice, name) {
  const place = inner(choice, choice[KEY], name);
  return html("div", { class: `stack result ${name}`, role: "group", "aria-label": RESULTS[name].slice(2) },
    html("h4", {}, RESULTS[name]), fields(desk, place, "road", "text"), tucked(desk, place, "Things, memories and harm", "changes"),
    strays(desk, choice[name], ["road", "text", "changes"]));
}

function rollSwitch(desk, choice, rolled) {
  const click = () => {
    if (rolled) {
      const names = [...Object.keys(RESULTS), ...namesIn(desk, ["roll"])].filter((name) => name in choice);
      const values = Object.fromEntries(names.map((name) => [name, choice[name]]));
      names.forEach((name) => delete choice[name]);
      if (!choice.to && values.success?.to) choice.to = values.success.to;
      return desk.binned(setAside(desk.draft, choice[KEY], [], values, `the roll for “${choice.label ?? ""}”`));
    }
    Object.assign(choice, { success: choice.to ? { to: choice.to } : {}, failure: {} });
    delete choice.to;
    desk.changed();
    desk.redraw();
  };
  return html("p", {}, button(rolled ? "Take out the roll" : "Roll for it", click, { id: `${choice[KEY]}.rolled` }));
}

function choiceForm(desk, passage, choice, number) {
  const place = placeOf(choice);
  const rolled = [...Object.keys(RESULTS), ...namesIn(desk, ["roll"])].some((name) => name in choice);
  const roll = rolled && [fields(desk, place, "roll"), foes(desk, choice), Object.keys(RESULTS).map((name) => result(desk, choice, name))];
  return card(desk, passage, "choices", choice, "choice",
    html("ul", { class: "slips", "data-choice": number }),
    fields(desk, place, "label", ...(rolled && !choice.to ? [] : ["road"])), roll,
    tucked(desk, place, "When it is offered", "open"),
    tucked(desk, place, `Words, things and memories${rolled ? ", either way" : ""}`, "text", "changes"),
    strays(desk, choice, ["label", "road", "roll", "open", "text", "changes"]), rollSwitch(desk, choice, rolled));
}

/** A foe's own keys are offered where it is fought, as well as in the setting. */
function foes(desk, choice) {
  const fought = (desk.draft.npcs ?? []).filter(({ name }) => choice.against?.some((one) => fold(one) === fold(name)));
  return fought.map((npc) => html("div", { class: "stack result", role: "group", "aria-label": npc.name },
    html("h4", {}, npc.name), fields(desk, { table: npc, id: `${choice[KEY]}.${npc[KEY]}` }, "foe")));
}

function detourForm(desk, passage, detour) {
  const place = placeOf(detour);
  return card(desk, passage, "detours", detour, "detour", fields(desk, place, "detour"),
    tucked(desk, place, "Words, things and memories", "text", "changes"), strays(desk, detour, ["detour", "text", "changes"]));
}

export function passageForm(desk, passage) {
  const place = placeOf(passage, "passages");
  const goesOn = !passage.ending || passage.to;
  return [
    html("div", { class: "panel stack passages", id: passage[KEY] },
      html("h2", { class: "unseen", tabindex: -1 }, passage.id), html("p", { id: "comes-from" }), html("ul", { class: "slips", "data-choice": 0 }),
      fields(desk, place, "passage"), tucked(desk, place, "Things, memories and harm on arriving", "changes", "arrival"),
      strays(desk, passage, ["passage", "changes", "arrival", "onward"])),
    passage.detours?.map((detour) => detourForm(desk, passage, detour)),
    passage.choices?.map((choice, index) => choiceForm(desk, passage, choice, index + 1)),
    goesOn && html("p", { class: "row" }, adding(desk, passage, "choices", "Add a choice"),
      adding(desk, passage, "choices", "Add a roll", () => ({ success: {}, failure: {} })), adding(desk, passage, "detours", "Add a detour")),
    goesOn && tucked(desk, place, "Go straight on", "onward"),
    html("p", { class: "row apart" }, desk.canPlay && button("Try it from here", () => desk.tryFrom(passage), { class: "primary" }),
      deleting(desk, desk.draft, "passages", passage, "passage", () => passage.id)),
  ];
}

export function settingForm(desk) {
  const { draft } = desk;
  const top = { table: draft, id: "top" };
  const slips = (part) => html("ul", { class: "slips", "data-part": part });
  const listed = (list, heading, what, purpose) =>
    html("div", { class: "stack", id: `part-${list}` }, html("h2", { tabindex: -1 }, heading), html("p", { class: "soft" }, purpose), slips(list),
      draft[list]?.map((item) => card(desk, draft, list, item, what, fields(desk, placeOf(item, list), list), strays(desk, item, [list]))),
      html("p", {}, adding(desk, draft, list, `Add ${what === "NPC" ? "an" : "a"} ${what}`)));
  return [
    html("div", { class: "panel stack", id: "part-about" }, html("h2", { tabindex: -1 }, "The adventure"), slips("about"),
      fields(desk, top, "about"), fields(desk, inner(draft, "top", "script"), "script"), strays(desk, draft.script, ["script"])),
    listed("npcs", "NPCs", "NPC", "Those whom a roll can be against."),
    listed("things", "Things", "thing", "A thing needs a place here only for a description, or to help with more dice."),
    listed("characters", "Ready characters", "character", "If nobody is named to play, they all do."),
    html("div", { class: "panel stack" }, html("h2", {}, "Its own rules"), fields(desk, top, "setting"),
      Object.entries({ rules: "House rules", options: "Options" }).map(([name, summary]) =>
        [tucked(desk, inner(draft, "top", name), summary, name), strays(desk, draft[name], [name])])),
  ];
}
