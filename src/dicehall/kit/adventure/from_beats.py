"""A straight script's tables, rewritten as those of passages, so that it can be edited and weighed."""

from collections.abc import Mapping, Sequence
from typing import Any

from dicehall import names
from dicehall.errors import BadInput
from dicehall.kit.adventure.beats import END, MAX_BEATS, Trial, beat_after
from dicehall.kit.adventure.gamebook import MAX_HARM
from dicehall.kit.scenarios import entry

_SYNONYMS = {"name": "title", "foes": "against", "onsuccess": "on_success", "onfailure": "on_failure"}
_IDLE = {"who": "one", "gadgets": "kept", "costly": False, "hazard": False, "rest": 0, "dark": 0}
_STANDING = "standing"


def as_passages(scenario: Mapping[str, Any], script: Mapping[str, Any]) -> dict[str, Any]:
    """A `victory` goes by a count that each beat won raises, and each beat lost lowers."""
    rest = {key.lower(): value for key, value in script.items()}
    beats = [_spelt(beat) for beat in _tables(rest, "beats")]
    if not 1 <= len(beats) <= MAX_BEATS:
        raise BadInput(f"beats must be a list of 1 to {MAX_BEATS} tables.")
    victory, defeat = rest.pop("victory", ""), rest.pop("defeat", "")
    cast = entry(scenario, "cast", list[Any]())
    extras = [one for one in cast if isinstance(one, Mapping) and one.get("npc")]
    writer = _Writer([entry(beat, "title", "") for beat in beats], extras, bool(victory or defeat))
    passages = [writer.passage(number, beat) for number, beat in enumerate(beats, 1)]
    if writer.scored:
        level = f"{len(beats)} {_STANDING}"
        passages[0]["remember"] = [level]
        passages += [
            {"id": END, "detours": [{"if": level, "to": "victory"}], "to": "defeat"},
            {"id": "victory", "title": "Victory", "ending": "good", "text": victory},
            {"id": "defeat", "title": "Defeat", "ending": "bad", "text": defeat},
        ]
    else:
        passages.append({"id": END, "title": "The end", "ending": "mixed"})
    party = [one for one in cast if one not in writer.opposing]
    return {**scenario, **rest, "cast": party, "npcs": writer.npcs, "passages": passages}


def _tables(data: dict[str, Any], key: str) -> list[Mapping[str, Any]]:
    found = data.pop(key, [])
    if not isinstance(found, list) or not all(isinstance(table, Mapping) for table in found):
        raise BadInput(f"{key} must be a list of tables.")
    return found


def _spelt(table: Mapping[str, Any]) -> dict[str, Any]:
    said = {_SYNONYMS.get(names.fold(key), key.lower()): value for key, value in table.items()}
    return {key: value for key, value in said.items() if key not in _IDLE or value != _IDLE[key]}


class _Writer:
    def __init__(self, titles: Sequence[str], extras: Sequence[Mapping[str, Any]], scored: bool) -> None:
        self.titles, self.extras, self.scored = titles, extras, scored
        self.npcs: list[dict[str, Any]] = []
        self.opposing: list[Mapping[str, Any]] = []

    def passage(self, number: int, beat: dict[str, Any]) -> dict[str, Any]:
        passage: dict[str, Any] = {
            key: beat.pop(key) for key in ("title", "text", "rest", "gadgets") if key in beat
        }
        passage["id"] = f"beat-{number}"
        own, approaches = _tables(beat, "npcs"), _tables(beat, "approaches")
        success, failure = self._result(number, beat, "success"), self._result(number, beat, "failure")
        if beat.get("kind") == Trial.REST:
            return passage | {"choices": [{"label": "Rest", "rest": MAX_HARM, **success}]}
        choices = []
        for approach in map(_spelt, approaches or [{"label": passage.get("title", "")}]):
            choice = beat | approach
            won = success | ({"text": choice["success"]} if choice.get("success") else {})
            against = choice.get("against") or []
            foes = [
                self._npc(str(name), own) for name in (against if isinstance(against, list) else [against])
            ]
            choices.append(choice | {"against": foes, "success": won, "failure": failure})
        return passage | {"choices": choices}

    def _result(self, number: int, beat: dict[str, Any], key: str) -> dict[str, Any]:
        jump = str(beat.pop(f"on_{key}", ""))
        titles = [END, *self.titles[number:]]
        title = names.find("later beat", jump, zip(titles, titles, strict=True)) if jump else ""
        after = beat_after(self.titles, number, title)
        result = {"text": beat.pop(key, ""), "to": END if after > len(self.titles) else f"beat-{after}"}
        count = "remember" if key == "success" else "forget"
        return result | {count: [f"1 {_STANDING}"]} if self.scored else result

    def _npc(self, name: str, own: Sequence[Mapping[str, Any]]) -> str:
        """Two beats may each have a different NPC of one name."""
        if table := names.match("NPC", name, ((str(npc.get("name")), npc) for npc in own)):
            npc = dict(table)
        elif one := names.match("NPC", name, ((f"{e.get('name', '')} {_unit(e)}", e) for e in self.extras)):
            npc = {"name": name, "cliches": _unit(one)}
            self.opposing.append(one)
        else:
            return name
        if npc not in self.npcs and any(other["name"] == npc["name"] for other in self.npcs):
            npc["name"] = f"{npc['name']} {len(self.npcs) + 1}"
        self.npcs += [] if npc in self.npcs else [npc]
        return str(npc["name"])


def _unit(entrant: Mapping[str, Any]) -> str:
    return str(entrant.get("sheet") or entrant.get("unit", ""))
