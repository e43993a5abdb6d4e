"""A character's sheet: reading it, writing it, and finding one by name."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from dicehall import names
from dicehall.engine.play.setup import MAX_NAME
from dicehall.engine.play.shelf import Shelf
from dicehall.errors import BadInput
from dicehall.games.scoundrels.numbers import MAX_LEVEL, USUAL, HouseRules
from dicehall.games.scoundrels.party import (
    DROID,
    GENERAL,
    MAX_GADGETS,
    THE_DARK_SIDE,
    THE_FORCE,
    Character,
    Cliche,
    Gadget,
    Party,
)
from dicehall.games.scoundrels.rules import creation
from dicehall.games.scoundrels.setup import loose_lines
from dicehall.kit import resources
from dicehall.kit.risus import cliches as risus
from dicehall.kit.risus.sheet import Note, Sheet, creation_warnings, write_sheet
from dicehall.names import fold
from dicehall.text import counted, listed, quoted

MAX_POINTS = 999

_SPELLINGS = {fold(name).removeprefix("the"): name for name in creation.SPECIAL}
_GADGET_FIRST = re.compile(r"(gadget|pet) ?(?::| -) ?(.+)", re.IGNORECASE)
_OUT_OF = re.compile(r"/|of")
_LABELS = {
    "job": r"job|occupation|profession",
    "race": r"race|species",
    "reason": r"reason.*|.*empire.*",
    "gadget": r"gadgets?(or)?(pets?)?",
    "pet": r"pets?",
    "vitality": r"vitality",
    "force": r"(the)?force(left)?",
    "dark": r"(the)?darkside(left)?",
    "sessions": r"(game)?sessions",
    "general": r"(general|advancement)points|generalap|ap",
    "points": r"clichepoints",
}


@dataclass(frozen=True)
class Paper:
    """A sheet as it was read. `faults` are the rules of creation that it breaks."""

    character: Character
    points: tuple[tuple[str, int], ...] = ()
    faults: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def complaint(self) -> str:
        numbered = " ".join(f"({number}) {fault}" for number, fault in enumerate(self.faults, 1))
        return f"{self.character.name} breaks {counted(len(self.faults), 'rule')} of creation: {numbered}"


def proper(name: str) -> str:
    """A cliché's name, with those that have rules of their own spelt one way: `force` is `The Force`."""
    return _SPELLINGS.get(fold(name).removeprefix("the"), name)


def writable(name: str) -> str:
    """A new cliché's or gadget's name, if a sheet could hold it."""
    try:
        (read,) = risus.read_cliches(f"{name} (1)")
    except (BadInput, ValueError):
        raise BadInput(f"{quoted(name)} will not do as a name. Leave the dice out of it.") from None
    if _GADGET_FIRST.fullmatch(read.name):
        raise BadInput(f"{quoted(name)} will not do as a name. Leave “gadget” or “pet” out of it.")
    if not fold(read.name):
        raise BadInput(f"{quoted(name)} will not do as a name: it has no letters.")
    return read.name


def read(text: str, numbers: HouseRules = USUAL, default_name: str = "") -> Paper:
    """Read a sheet. Only one that cannot be played at all is an error."""
    sheet = _job_among_cliches(_gadgets_apart(loose_lines.read(text)))
    sheet = replace(sheet, name=sheet.name or default_name)
    if not sheet.name:
        raise BadInput("This sheet has no name. Start it with a line such as “Name: Odile Brask”.")
    if len(sheet.name) > MAX_NAME:
        raise BadInput(f"{quoted(sheet.name)} is too long: a name has at most {MAX_NAME} characters.")
    character = _character(sheet, numbers)
    odd = [str(cliche) for cliche in sheet.cliches if cliche.sides != 6 or cliche.double_pump]
    broken = [f"This game has only plain six-sided dice, unlike {listed(odd)}."] if odd else []
    warnings = list(sheet.warnings)
    if character.sessions:
        played = counted(character.sessions, "game session")
        warnings.append(
            f"{character.name} has played {played}, so the limits on new characters do not apply."
        )
    else:
        warnings += creation.wasted(numbers, character)
    return Paper(
        character, _points(sheet, character), (*creation.faults(numbers, character), *broken), tuple(warnings)
    )


def _job_among_cliches(sheet: Sheet) -> Sheet:
    """`Job: Smuggler (4)` gives the cliché too, unless it is listed already."""
    said = _said(sheet, "job")
    if not risus.dice_brackets(said) or _job(sheet, [cliche.name for cliche in sheet.cliches]) != said:
        return sheet
    return replace(sheet, cliches=(*risus.read_cliches(said), *sheet.cliches))


def _gadgets_apart(sheet: Sheet) -> Sheet:
    """Move a gadget listed among the clichés, as `Pet: Moth (2)` or `Blaster (2) (gadget)`, to the notes."""
    marks = {note.label: note for note in sheet.notes if fold(note.text) in ("gadget", "pet")}
    cliches, notes = [], list(sheet.notes)
    for cliche in sheet.cliches:
        if found := _GADGET_FIRST.fullmatch(cliche.name):
            notes.append(Note(found[1], f"{found[2]} {cliche.rating}"))
        elif mark := marks.get(cliche.name):
            notes[notes.index(mark)] = Note(mark.text, str(cliche))
        else:
            cliches.append(cliche)
    warnings = tuple(warning for warning in sheet.warnings if warning not in creation_warnings(sheet))
    return Sheet(sheet.name, tuple(cliches), tuple(notes), warnings)


def _kind(note: Note) -> str:
    kind = next((kind for kind, pattern in _LABELS.items() if re.fullmatch(pattern, fold(note.label))), "")
    is_prose = kind in ("force", "dark") and not re.match(r"\(?[-+\d]", note.text)
    return "" if is_prose else kind


def _said(sheet: Sheet, kind: str) -> str:
    return " ".join(note.text for note in sheet.notes if _kind(note) == kind).strip()


def _number(sheet: Sheet, kind: str, label: str, most: int, absent: int, full: bool = False) -> int:
    """A figure, such as `2` or `2/3`. Of those two, the `full` one is the second."""
    said = _said(sheet, kind)
    if not said:
        return absent
    found = re.fullmatch(r"\(?(\d{1,6})\)?(?: ?(?:/|of) ?(\d{1,6}))?\)?\.?", said)
    if not found or (number := int((full and found[2]) or found[1])) > most:
        raise BadInput(f"{label} must be a whole number from 0 to {most}, not {quoted(said)}.")
    return number


def _vitality(sheet: Sheet, full: int) -> int:
    """A sheet from a table with other rules may have more, and one that is unhurt there is unhurt here."""
    its_full = (
        _number(sheet, "vitality", "Vitality", MAX_LEVEL, 0, full=True)
        if _OUT_OF.search(_said(sheet, "vitality"))
        else 0
    )
    left = _number(sheet, "vitality", "Vitality", max(full, its_full, USUAL.vitality), full)
    return full if its_full and left == its_full else min(left, full)


def _character(sheet: Sheet, numbers: HouseRules) -> Character:
    levels = _levels(sheet, numbers)
    dark = levels.pop(THE_DARK_SIDE, 0)
    if not levels:
        raise BadInput("A character needs a cliché besides the Dark Side.")
    force = levels.get(THE_FORCE, 0)
    return Character(
        names.slug(sheet.name),
        sheet.name,
        tuple(Cliche(name, level) for name, level in levels.items()),
        _job(sheet, list(levels)),
        _said(sheet, "race"),
        _said(sheet, "reason"),
        _gadgets(sheet, numbers),
        _vitality(sheet, numbers.vitality),
        _number(sheet, "force", "Force left", force, force),
        _number(sheet, "dark", "Dark Side left", dark, dark),
        dark,
        tuple(str(note) for note in sheet.notes if not _kind(note)),
        _number(sheet, "sessions", "Game sessions", MAX_POINTS, 0),
        full_vitality=numbers.vitality,
    )


def _levels(sheet: Sheet, numbers: HouseRules) -> dict[str, int]:
    named = risus.checked_together(tuple(replace(c, name=proper(c.name)) for c in sheet.cliches))
    levels = {cliche.name: _playable(cliche) for cliche in named}
    for kind, name in (("force", THE_FORCE), ("dark", THE_DARK_SIDE)):
        if name not in levels and (level := _number(sheet, kind, name, MAX_LEVEL, 0, full=True)):
            levels[name] = level
    if DROID in levels or re.search(r"\bdroid\b", _said(sheet, "race"), re.IGNORECASE):
        levels[DROID] = max(levels.get(DROID, 0), numbers.droid_level)
    return levels


def _playable(rated: risus.Cliche) -> int:
    if not rated.name:
        raise BadInput(f"{rated} needs a name before its dice.")
    if rated.dice > MAX_LEVEL:
        raise BadInput(f"{quoted(str(rated))} cannot be played: the highest level is {MAX_LEVEL}.")
    return rated.dice


def _job(sheet: Sheet, cliches: list[str]) -> str:
    """The cliché on the Job line, or marked `(job)`, or else the first that names a known trade."""
    said = _said(sheet, "job") or next((note.label for note in sheet.notes if fold(note.text) == "job"), "")
    if said:
        wanted = fold(risus.BRACKET.sub("", said))
        fitting = sorted((name for name in cliches if wanted and wanted in fold(name)), key=len)
        return said if said in cliches or not fitting else fitting[0]
    trades = set(resources.facts(__name__, "roster.toml")["jobs"])
    return next((name for name in cliches if trades & set(names.slug(name).split("-"))), "")


def _gadgets(sheet: Sheet, numbers: HouseRules) -> tuple[Gadget, ...]:
    found = [
        (entry.cliche, _kind(note) == "pet", fold(entry.remark) == "confiscated")
        for note in sheet.notes
        if _kind(note) in ("gadget", "pet") and fold(note.text) not in ("", "none", "no", "na")
        for entry in risus.entries(loose_lines.in_dice(note.text, numbers.gadget_dice))
        if entry.cliche
    ]
    if len(found) > MAX_GADGETS:
        raise BadInput(f"A character has at most {MAX_GADGETS} gadgets, not {len(found)}.")
    risus.checked_together(tuple(rated for rated, _, _ in found))
    return tuple(Gadget(rated.name, _playable(rated), pet, taken) for rated, pet, taken in found)


def _points(sheet: Sheet, character: Character) -> tuple[tuple[str, int], ...]:
    points = [(GENERAL, _number(sheet, "general", "General points", MAX_POINTS, 0))]
    said, start = _said(sheet, "points"), 0
    for bracket in risus.dice_brackets(said):
        name, start = proper(said[start : bracket.start()].strip(" ,;")), bracket.end()
        if not re.fullmatch(r"\d{1,3}", bracket["inside"].strip()):
            raise BadInput(f"The points for {quoted(name)} must be a whole number from 0 to {MAX_POINTS}.")
        pot = names.find("cliché", name, ((cliche.name, cliche.name) for cliche in character.cliches))
        points.append((pot, int(bracket["inside"])))
    if said[start:].strip(" ,;."):
        raise BadInput("Write cliché points in brackets, as in “Cliché points: Smuggler (2), Pilot (1)”.")
    return tuple(pair for pair in points if pair[1])


def paper_of(party: Party, character: Character) -> Paper:
    """A member of the party, with the points they hold."""
    pots = (GENERAL, *(cliche.name for cliche in character.cliches))
    held = ((pot, min(party.points(character.id, pot), MAX_POINTS)) for pot in pots)
    return Paper(character, tuple(pair for pair in held if pair[1] > 0))


def write(paper: Paper) -> str:
    """The text that reads back as this character."""
    c = paper.character
    rated = [risus.Cliche(cliche.name, cliche.level) for cliche in c.cliches]
    rated += [risus.Cliche(THE_DARK_SIDE, c.dark_level)] if c.dark_level else []
    said: list[tuple[str, str | int | None]] = [("Job", c.job), ("Race", c.race), ("Reason", c.reason)]
    for g in c.gadgets:
        taken = " (confiscated)" if g.confiscated else ""
        said.append(("Pet" if g.pet else "Gadget", f"{g.name} ({g.level}){taken}"))
    vitality = c.vitality if c.full_vitality == USUAL.vitality else f"{c.vitality}/{c.full_vitality}"
    said += [
        ("Vitality", vitality if c.vitality < c.full_vitality else None),
        ("Force left", c.force if c.force < c.level(THE_FORCE) else None),
        ("Dark Side left", c.dark if c.dark < c.dark_level else None),
        ("Game sessions", c.sessions or None),
        ("General points", dict(paper.points).get(GENERAL)),
        ("Cliché points", ", ".join(f"{pot} ({points})" for pot, points in paper.points if pot)),
    ]
    notes = tuple(Note(label, str(text)) for label, text in said if text not in (None, ""))
    return write_sheet(Sheet(c.name, tuple(rated), notes)) + "".join(f"\n{note}\n" for note in c.notes)


@lru_cache(maxsize=16)
def ready(numbers: HouseRules = USUAL) -> dict[str, Paper]:
    """The ready characters, by name. They are let in under any house rules, so a fault is only a warning."""
    as_read = (read(text, numbers) for text in resources.facts(__name__, "roster.toml")["sheets"])
    papers = (replace(one, faults=(), warnings=(*one.faults, *one.warnings)) for one in as_read)
    return {paper.character.name: paper for paper in papers}


def find(name: str, shelf: Shelf, numbers: HouseRules = USUAL) -> Paper:
    """A ready character, a saved one or a file. A whole name comes before part of a ready one's."""
    if own := shelf.saved(name):
        return read(own, numbers)
    if paper := names.match("character", name, ready(numbers).items(), partial=False):
        return paper
    if (text := shelf.sheet(name)) is not None:
        return read(text, numbers)
    if paper := names.match("character", name, ready(numbers).items()):
        return paper
    raise names.unknown("character", name, (*ready(), *shelf.sheet_names()))
