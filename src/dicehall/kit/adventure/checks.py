"""All that is wrong with a gamebook, each with its place and what to do about it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from dicehall import names
from dicehall.engine.forms.fields import Field, FieldKind
from dicehall.engine.play.setup import MAX_NAME
from dicehall.errors import BadInput
from dicehall.kit.adventure import routes
from dicehall.kit.adventure.beats import Dialect, Trial, parsed
from dicehall.kit.adventure.conditions import (
    KEYWORDS,
    MAX_COUNT,
    Marks,
    clauses,
    paragraphs,
)
from dicehall.kit.adventure.files import keys_of
from dicehall.kit.adventure.gamebook import (
    MAX_FOES,
    MAX_HARM,
    MAX_HELP,
    MAX_LABEL,
    MAX_PARAGRAPH,
    MAX_PROSE,
    Amount,
    Choice,
    Ending,
    Gamebook,
    Npc,
    Passage,
    ReadyCharacter,
    Step,
    Thing,
    amount,
)
from dicehall.text import counted, listed, quoted, too_long

MAX_SUGGESTIONS = 200
"""Finding the name that was meant is slow, so it is done for only so many mistakes."""

_MOST_TOLD = 20
_LONGEST_NOTE = 200
_SIGNED = re.compile(r"^[-+−] ?\d|^\d+ ?[+x×] | [-+−x×] ?\d+$")
_OTHER_IF = re.compile(r"(?i)\[(\s+if|\s*(unless|else|elif|otherwise|end ?if|/if))\b[^\]]*\]")


class Fault(StrEnum):
    VALUE = "bad-value"
    UNKNOWN_NPC = "unknown-npc"
    NEVER_GIVEN = "never-given"
    NOWHERE = "road-to-nowhere"
    DEAD_END = "dead-end"
    UNREACHED = "unreached"
    NO_CHOICE = "no-choice"
    LOOP = "endless-loop"

    @property
    def playable(self) -> bool:
        """Whether a draft that has it can still be tried."""
        return self not in (Fault.VALUE, Fault.UNKNOWN_NPC)


@dataclass(frozen=True)
class Mistake:
    """`passage` is an id, or empty for the file as a whole. `choice` counts from 1, and is 0 for none."""

    fault: Fault
    problem: str
    suggestion: str = ""
    passage: str = ""
    choice: int = 0

    def __str__(self) -> str:
        place = f"Passage {quoted(self.passage)}{f', choice {self.choice}' * bool(self.choice)}: "
        return f"{place * bool(self.passage)}{self.problem} {self.suggestion}".strip()


@dataclass(frozen=True)
class Checked:
    """Unless it is `thorough`, there were too many ways through to follow the conditions down every one."""

    mistakes: tuple[Mistake, ...]
    thorough: bool = True


def check(book: Gamebook, dialect: Dialect) -> Checked:
    """By the format and the game's keys. `Stage.check` also reads its characters and NPCs."""
    found = list(_Checker(book, dialect).mistakes())
    try:
        followed = routes.explore(book)
    except BadInput:  # a condition that cannot be read, which is among those found
        followed = routes.Routes(whole=False)
    found += _on_the_roads(book, followed, trust=not any(m.fault is Fault.NEVER_GIVEN for m in found))
    order = {passage.id: place for place, passage in enumerate(book.passages)}
    return Checked(
        tuple(sorted(dict.fromkeys(found), key=lambda m: order.get(m.passage, -1))), followed.whole
    )


def refusal(mistakes: Sequence[Mistake]) -> BadInput:
    more = len(mistakes) - _MOST_TOLD
    lines = [*map(str, mistakes[:_MOST_TOLD]), *[f"And {more:,} more."] * (more > 0)]
    return BadInput("\n".join([f"The adventure has {counted(len(mistakes), 'mistake')}.", *lines]))


class _Checker:
    """What can be seen in one place at a time."""

    def __init__(self, book: Gamebook, dialect: Dialect) -> None:
        self.book, self.dialect, self.suggestions = book, dialect, 0
        self.gained, self.recalled = book.given.things, book.given.memories
        self.given = self.gained | self.recalled

    def mistakes(self) -> Iterator[Mistake]:
        book = self.book
        if not (book.passages or book.cliches or book.characters or book.npcs):
            yield Mistake(Fault.DEAD_END, "There are no passages.", "Add one, under [[passages]].")
        yield from self._keys(book, self.dialect.script)
        for key, to in (("start", book.start), ("fallen", book.fallen)):
            yield from self._road(to, key) if to else ()
        yield from _names("passage's id", [passage.id for passage in book.passages])
        yield from _names("sample cliché", book.cliches)
        yield from self._listed("NPC", book.npcs, self.dialect.npc)
        yield from self._listed("character", book.characters, ())
        yield from self._listed("thing", book.things, ())
        for thing in book.things:
            yield from _about(f"The thing {quoted(thing.name)}", self._thing(thing))
        for passage in book.passages:
            yield from (replace(found, passage=passage.id) for found in self._passage(passage))

    def _listed(
        self, kind: str, entries: Sequence[Npc | Thing | ReadyCharacter], own: Sequence[Field]
    ) -> Iterator[Mistake]:
        yield from _names(f"{kind}'s name", [entry.name for entry in entries])
        for entry in entries:
            yield from _about(f"The {kind} {quoted(entry.name)}", self._keys(entry, own))

    def _thing(self, thing: Thing) -> Iterator[Mistake]:
        yield from _between("dice", thing.dice, MAX_HELP, 1)
        yield from _short("text", thing.text, _LONGEST_NOTE)
        yield from self._had(thing.name, self.given, "gain")

    def _passage(self, passage: Passage) -> Iterator[Mistake]:
        yield from self._step(passage, self.dialect.passage)
        yield from _short("title", passage.title, MAX_NAME)
        yield from _one_of("ending", passage.ending, list(Ending))
        if passage.ending and (passage.to or passage.choices or passage.detours):
            yield Mistake(Fault.VALUE, "It is an ending, yet has roads.", "Take out one or the other.")
        elif passage.ending and not passage.title:
            yield Mistake(Fault.VALUE, "The ending has no name.", "Give it a title.")
        elif not (passage.ending or passage.to or passage.choices or passage.detours):
            advice = 'Give it choices, a passage to go to, or an ending, as in ending = "bad".'
            yield Mistake(Fault.DEAD_END, "It is a dead end.", advice)
        for number, detour in enumerate(passage.detours, 1):
            found = [*self._step(detour), *self._condition(detour.condition), *_leads(detour.to, "to")]
            yield from _about(f"Detour {number}", found)
        for number, choice in enumerate(passage.choices, 1):
            yield from (replace(found, choice=number) for found in self._choice(choice))

    def _choice(self, choice: Choice) -> Iterator[Mistake]:
        yield from self._step(choice, self.dialect.approach)
        yield from self._condition(choice.condition)
        yield from _short("label", choice.label, MAX_LABEL)
        yield from _one_of("kind", choice.kind, [Trial.TASK, Trial.CONTEST, Trial.COMBAT])
        if not choice.label.strip():
            yield Mistake(Fault.VALUE, "It has no label.", "Say what the party would do.")
        if choice.trial:
            yield from self._trial(choice)
            return
        yield from _leads(choice.to, "to")
        own = {key.name for key in self.dialect.approach} & choice.values.keys()
        if idle := [*["suits"] * bool(choice.suits), *["helps"] * bool(choice.helps), *sorted(own)]:
            problem = f"It has {listed(idle)}, but nothing is rolled."
            yield Mistake(Fault.VALUE, problem, "Give it a success and a failure.")

    def _trial(self, choice: Choice) -> Iterator[Mistake]:
        for key, won in (("success", True), ("failure", False)):
            yield from _about(f"On {key}", self._step(choice.result(won)))
            yield from _leads(choice.leads_to(won), f"{key}.to")
        most = {Trial.TASK: 0, Trial.CONTEST: 1}.get(choice.trial or Trial.TASK, MAX_FOES)
        if most and not choice.against:
            yield Mistake(
                Fault.VALUE, f"The {choice.trial} has no foe.", 'Name one, as in against = "Guard".'
            )
        elif len(choice.against) > most:
            problem = f"A {choice.trial} is against at most {counted(most, 'NPC')}."
            yield Mistake(Fault.VALUE, problem, "Name fewer, or change its kind.")
        for key, trial in self.dialect.only_in.items():
            if key in choice.values and trial != choice.trial:
                problem = f"It has {key}, which counts only in a {trial}, but it is a {choice.trial}."
                yield Mistake(Fault.VALUE, problem, "Take it out, or change the kind of roll.")
        for name in choice.against:
            if not self.book.npc(name):
                advice = self._meant(
                    name, lambda: [npc.name for npc in self.book.npcs], "List it under [[npcs]]."
                )
                yield Mistake(Fault.UNKNOWN_NPC, f"There is no NPC {quoted(name)}.", advice)
        if not all(map(names.fold, choice.suits)):
            yield Mistake(Fault.VALUE, "One of suits is not a word.", "Take it out.")
        lists = [key.name for key in self.dialect.approach if key.kind is FieldKind.MANY]
        for key, words in {
            "suits": choice.suits,
            **{key: choice.values.get(key, "") for key in lists},
        }.items():
            if "," in "".join(words if isinstance(words, tuple) else str(words)):
                problem = f"A comma in {key} makes one long word, which no cliché has."
                yield Mistake(Fault.VALUE, problem, 'Several go in a list: ["a", "b"].')
        for name in choice.helps:
            yield from self._had(name, self.given, "gain")

    def _step(self, step: Step, own: Sequence[Field] = ()) -> Iterator[Mistake]:
        yield from self._keys(step, own)
        yield from self._prose(step.text)
        yield from self._road(step.to, "to") if step.to else ()
        yield from _between("harm", step.harm, MAX_HARM)
        yield from _between("rest", step.rest, MAX_HARM)
        for got in map(amount, (*step.gain, *step.remember, *step.lose, *step.forget)):
            yield from _between(
                f"The count of {quoted(got.name)}", 1 if got.count is None else got.count, MAX_COUNT, 1
            )
            yield from _short("A name", got.name, MAX_NAME)
            yield from self._counting(got)
            words = got.name.lower().split()
            if (
                not got.key
                or re.search(r"[,<>=!&|()\]]| (and|or) ", got.name.lower())
                or words[0] in KEYWORDS
            ):
                problem = f"No condition could ask for {quoted(got.name)}."
                yield Mistake(
                    Fault.VALUE, problem, 'Name it in plain words. Several go in a list: ["a", "b"].'
                )
        for got in map(amount, step.remember):
            if got.key in self.gained:
                problem = f"{quoted(got.name)} is both carried and remembered."
                yield Mistake(Fault.VALUE, problem, "Use gain for it everywhere, or remember.")
        for lost in map(amount, step.lose):
            yield from self._had(lost.name, self.gained, "gain")
        for lost in map(amount, step.forget):
            yield from self._had(lost.name, self.recalled, "remember")

    def _counting(self, got: Amount) -> Iterator[Mistake]:
        """What was meant to change a count, and would make another thing instead."""
        if got.count is None and _SIGNED.search(got.name):
            problem = f"{quoted(got.name)} is not a count."
            yield Mistake(Fault.VALUE, problem, 'Put a plain number first, as in "2 coins".')
        plural = self.given.get(f"{got.key}s") or self.given.get(f"{got.key}es")
        if got.count == 1 and got.key in self.given and plural:
            problem = f"{quoted(got.name)} and {quoted(plural)} would be counted apart."
            yield Mistake(Fault.VALUE, problem, f"Write {quoted(f'1 {plural}')}, or rename one.")

    def _prose(self, text: str) -> Iterator[Mistake]:
        if len(text) > MAX_PROSE:
            yield Mistake(Fault.VALUE, too_long("text", MAX_PROSE, len(text)), "Make two passages of it.")
            return
        for paragraph in paragraphs(text):
            yield from _short("A paragraph", paragraph.text, MAX_PARAGRAPH)
            yield from self._condition(paragraph.condition)
            if re.search(r"(?i)\[if\b", paragraph.text):
                advice = "Start a line with it, as in [if lamp] You see a door."
                yield Mistake(Fault.VALUE, "An [if is unclosed, or inside a paragraph.", advice)
            elif other := _OTHER_IF.search(paragraph.text):
                advice = "Start the paragraph with [if lamp] or [if not lamp]. It needs no closing."
                yield Mistake(Fault.VALUE, f"{quoted(other[0])} would be read out as it stands.", advice)

    def _condition(self, condition: str) -> Iterator[Mistake]:
        try:
            asked = list(clauses(condition))
        except BadInput as error:
            yield Mistake(Fault.VALUE, str(error), 'Write it as in "lamp and not 3 coins or seen cellar".')
            return
        for clause in asked:
            yield from (
                self._road(clause.name, "seen") if clause.seen else self._had(clause.name, self.given, "gain")
            )

    def _had(self, name: str, given: dict[str, str], key: str) -> Iterator[Mistake]:
        if names.fold(name) not in given:
            advice = self._meant(name, lambda: list(given.values()), f"Put {key} = {quoted(name)} somewhere.")
            yield Mistake(Fault.NEVER_GIVEN, f"{quoted(name)} is asked for, but never given.", advice)

    def _road(self, to: str, key: str) -> Iterator[Mistake]:
        if not self.book.passage(to):
            advice = self._meant(to, lambda: [each.id for each in self.book.passages], "Write that passage.")
            yield Mistake(Fault.NOWHERE, f"There is no passage {quoted(to)}, which {key} names.", advice)

    def _keys(
        self, table: Step | Npc | Thing | ReadyCharacter | Gamebook, own: Sequence[Field]
    ) -> Iterator[Mistake]:
        played = {key.name: key for key in own}
        for key, raw in table.values.items():
            if key not in played:
                keys = [*keys_of(type(table)), *played]
                near = self._meant(key, keys.copy, f"The keys here are {listed(keys)}.")
                problem = f"{self.dialect.game} cannot play {quoted(key)}."
                yield Mistake(Fault.VALUE, problem, self.dialect.instead.get(key, near))
                continue
            try:
                parsed(played[key], raw)
            except BadInput as error:
                yield Mistake(Fault.VALUE, str(error), "Change it.")

    def _meant(self, typed: str, known: Callable[[], list[str]], otherwise: str) -> str:
        self.suggestions += 1
        near = names.closest(typed, known()) if self.suggestions <= MAX_SUGGESTIONS else None
        return f"Did you mean {quoted(near)}?" if near else otherwise


def _on_the_roads(book: Gamebook, followed: routes.Routes, trust: bool) -> Iterator[Mistake]:
    """Conditions are followed only if they are to be trusted, or one misspelling would be many mistakes."""
    roads = {passage.id: [road.target for road in book.roads_from(passage)] for passage in book.passages}
    starts = [found.id for found in map(book.passage, (book.first, book.fallen)) if found]
    mapped = routes.reach(starts, roads)
    for passage in book.passages if book.passage(book.first) else ():
        if passage.id not in mapped:
            advice = f"Lead to it from somewhere, with to = {quoted(passage.id)}, or take it out."
            yield Mistake(Fault.UNREACHED, "Nothing reaches it.", advice, passage.id)
        elif trust and followed.whole and passage.id not in followed.reached:
            problem = "No party can meet the conditions on the roads to it."
            yield Mistake(Fault.UNREACHED, problem, "Give what they ask for earlier.", passage.id)
    for id_, marks in followed.stuck.items() if trust else ():
        if (stuck := book.passage(id_)) and (stuck.choices or stuck.detours):
            problem = f"Every road can be closed at once, as for a party {_holding(stuck, marks)}."
            advice = "Add a choice with no condition, or give the passage a to."
            yield Mistake(Fault.NO_CHOICE, problem, advice, id_)
    exits = {to for targets in roads.values() for to in targets if to not in roads}
    exits |= {passage.id for passage in book.passages if not roads[passage.id] or _unfinished(passage)}
    for loop in (trust and followed.loops) or routes.loops(roads, exits):
        way = " → ".join([*loop[:_MOST_TOLD], loop[0]])
        advice = "Add a road from it towards an ending."
        yield Mistake(Fault.LOOP, f"A party can be caught in a loop with no way out: {way}.", advice, loop[0])


def _unfinished(passage: Passage) -> bool:
    return any(not choice.leads_to(won) for choice in passage.choices for won in (True, False))


def _holding(passage: Passage, marks: Marks) -> str:
    conditions = [
        *(each.condition for each in passage.detours),
        *(each.condition for each in passage.choices),
    ]
    said = {}
    for clause in (clause for condition in conditions for clause in clauses(condition)):
        count = marks.get(clause.key, 0)
        if clause.seen:
            said[clause.key] = f"that has {'' if count else 'not '}seen {clause.name}"
        else:
            said[clause.key] = f"with {count or 'no'} {clause.name}"
    used = ["that has used up its choices"] * any(choice.once for choice in passage.choices)
    return listed([*said.values(), *used])


def _about(subject: str, mistakes: Iterable[Mistake]) -> Iterator[Mistake]:
    return (replace(mistake, problem=f"{subject}: {mistake.problem}") for mistake in mistakes)


def _names(kind: str, written: Sequence[str]) -> Iterator[Mistake]:
    counts = Counter(map(names.fold, written))
    for number, name in enumerate(written, 1):
        yield from _short(f"The {kind} {quoted(name)}", name, MAX_NAME)
        if not names.fold(name):
            yield Mistake(Fault.VALUE, f"The {kind} is missing from number {number}.", "Give it one.")
        elif counts[names.fold(name)] > 1:
            yield Mistake(Fault.VALUE, f"The {kind} {quoted(name)} is used twice.", "Change one of them.")


def _leads(to: str, key: str) -> Iterator[Mistake]:
    if not to:
        yield Mistake(Fault.NOWHERE, "It leads nowhere.", f'Name a passage, as in {key} = "…".')


def _short(what: str, text: str, most: int) -> Iterator[Mistake]:
    if len(text) > most:
        yield Mistake(Fault.VALUE, too_long(what, most, len(text)), "Shorten it.")


def _between(what: str, number: int, most: int, least: int = 0) -> Iterator[Mistake]:
    if not least <= number <= most:
        yield Mistake(Fault.VALUE, f"{what} cannot be {number:,}.", f"Give from {least} to {most}.")


def _one_of(key: str, value: str, known: Sequence[str]) -> Iterator[Mistake]:
    if value and value not in known:
        yield Mistake(Fault.VALUE, f"{key} cannot be {quoted(value)}.", f"Choose {listed(known, 'or')}.")
