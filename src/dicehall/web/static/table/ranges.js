// How far a unit on the track is from each enemy, and what it has that reaches them.
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** A list with a row for each distance, the nearest first. There is none for a unit that is not on a track. */
export function rangesOf({ ruler, figures }, id) {
  const standing = figures.filter((one) => !one.out);
  const unit = ruler && standing.find((one) => one.id === id);
  const foes = unit ? standing.filter((one) => one.side !== unit.side) : [];
  if (!foes.length) return [];
  const gapTo = (foe) => Math.abs(foe.place - unit.place);
  const list = make("ul", { className: "ranges", ariaLabel: "Ranges to the enemy" });
  for (const gap of [...new Set(foes.map(gapTo))].sort((a, b) => a - b)) {
    const able = unit.reaches.filter(({ nearest, farthest }) => nearest <= gap && gap <= farthest).map(({ label }) => label);
    const row = make("li");
    row.append(make("b", { textContent: ruler.ranges[gap] ?? `${gap} ${ruler.unit}${gap === 1 ? "" : "s"}` }));
    if (unit.reaches.length) row.append(make("small", { textContent: able.join(", ") || "out of reach" }));
    for (const foe of foes.filter((one) => gapTo(one) === gap)) {
      const button = make("button", { type: "button", className: `side-${foe.side}`, textContent: foe.label });
      button.dataset.pick = foe.id;
      row.append(button);
    }
    list.append(row);
  }
  return [list];
}
