// Narrow a prompt to its orders against one unit. Nothing here sends anything.
import { fill } from "../site/typing.js";

const verbOf = (id) => id.split(":")[0];
const aimsOf = (form) => JSON.parse(form.dataset.aims ?? "[]");
const hits = (form, id) => form.dataset.target === id || aimsOf(form).some(([target]) => target === id);

let undo = [];
let prepared = new WeakSet();

/** Whom a prompt's orders can be aimed at. It is known once its first forms have come. */
export const targetsOf = (prompt) => JSON.parse(prompt?.querySelector("[data-targets]")?.dataset.targets ?? "[]");

/** Show only the forms against this unit, and give the usual one of them. Call it again after a redraw. */
export function narrow(prompt, id) {
  const all = [...prompt.querySelectorAll(".option")];
  const forms = all.filter((form) => hits(form, id));
  const like = (form) => form.parentElement === forms[0].parentElement && verbOf(form.dataset.key) === verbOf(prompt.dataset.default);
  const first = forms.find((form) => form.matches(".usual")) ?? forms.find(like) ?? forms[0];
  prompt.classList.add("narrowed");
  for (const form of all) {
    form.classList.toggle("offered", forms.includes(form));
    form.classList.toggle("first", form === first);
  }
  for (const form of forms.filter((one) => !prepared.has(one))) {
    prepared.add(form);
    open(form === first ? form.querySelector(".fill") ?? form : form);
    choose(form, id);
  }
  return first;
}

/** Put back all that `narrow` opened, chose or hid. */
export function widen(orders) {
  undo.reverse().forEach((step) => step());
  [undo, prepared] = [[], new WeakSet()];
  for (const part of orders.querySelectorAll(".narrowed, .offered")) part.classList.remove("narrowed", "offered", "first");
}

function open(element) {
  for (let box = element.closest("details"); box; box = box.parentElement.closest("details")) {
    const shut = box;
    if (!shut.open) undo.push(() => (shut.open = false));
    shut.open = true;
  }
}

function choose(form, id) {
  const [, field, choice] = aimsOf(form).find(([target]) => target === id) ?? [];
  const controls = [...form.elements].filter((one) => one.name === `f.${field}` && one.type !== "hidden");
  const was = controls.filter((one) => one.options || one.checked).map((one) => one.value);
  controls.forEach((control) => fill(control, choice));
  undo.push(() => controls.forEach((control) => fill(control, was)));
}
