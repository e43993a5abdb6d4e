"""The one walk through a gamebook: read a passage, make its changes, and stop where there is a choice."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from dicehall.engine.display.events import Line, Tone, say
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Option
from dicehall.engine.odds.reports import percent
from dicehall.engine.play.rules import Action
from dicehall.engine.play.table import Table
from dicehall.kit.actions import plain, short
from dicehall.kit.adventure.beats import Trial, read_out
from dicehall.kit.adventure.conditions import Marks, changed, holds, paragraphs, seen_mark, shown
from dicehall.kit.adventure.gamebook import Choice, Ending, Passage, Step
from dicehall.kit.adventure.routes import offered, once_mark
from dicehall.kit.adventure.stage import Stage, own_keys
from dicehall.kit.adventure.state import Attempting, Carried, Offer, Reached, Roller, Walk
from dicehall.names import fold
from dicehall.text import counted, listed, one_line

S = TypeVar("S")

BEGIN = Option("begin-story", "Begin the story")
NO_ROAD = Reached("The story has no road from here", Ending.MIXED)
UNREAD = "No hint reads ahead. This is the first fresh choice, or the likeliest roll."
MAX_HOPS = 1000
"""Passages in a row with no choice. Only a loop can have more."""

_WHO = re.compile(r"(?i)\{ ?who ?\}")


def begin(table: Table, scene: S, stage: Stage[S]) -> S:
    walker = Walker(table, scene, stage)
    for paragraph in paragraphs(walker.walk.intro):
        read_out(table, paragraph.text)
    walker.scene = stage.begin(table, scene)
    walker.change(begun=True, intro="")
    return walker.go(walker.walk.at)


def take(table: Table, scene: S, stage: Stage[S], offer: Offer, rollers: Sequence[Roller] = ()) -> S:
    """Make a choice. One with a trial is left for the game to roll."""
    walker = Walker(table, scene, stage)
    place, choice = offered(walker.passage, walker.marks)[walker.walk.offers.index(offer)]
    table.tell(say(f"▸ {offer.label}"))
    walker.change(who=rollers[0].name if rollers else walker.walk.who)
    walker.read(choice.text)
    if offer.trial:
        if offer.helps:
            table.tell(say(help_words(offer), Tone.QUIET))
        walker.change(attempting=Attempting(offer, place, tuple(rollers)))
        return walker.scene
    walker.leave(place)
    walker.apply(choice)
    return walker.go(choice.to)


def settle(table: Table, scene: S, stage: Stage[S]) -> S:
    """Follow the road of a trial that has been decided, if one has."""
    walk = stage.walk_in(scene)
    if not (walk and (attempt := walk.attempting) and attempt.won is not None):
        return scene
    if not walk.book.key:  # a review is playing on from a player's copy
        return stage.with_walk(stage.clear(scene), replace(walk, attempting=None, aside=True))
    walker = Walker(table, stage.clear(scene), stage)
    choice = walker.passage.choices[attempt.place]
    walker.change(attempting=None, who=attempt.rollers[0].name if attempt.rollers else walk.who)
    walker.spared = choice.trial is Trial.COMBAT and not attempt.won
    walker.read(choice.result(attempt.won).text)
    walker.leave(attempt.place)
    walker.apply(choice)
    walker.apply(choice.result(attempt.won), attempt.rollers)
    return walker.go(choice.leads_to(attempt.won))


def forfeit(table: Table, scene: S, stage: Stage[S], offer: Offer) -> S:
    """Fail a trial that nobody can roll."""
    walker = Walker(table, take(table, scene, stage, offer), stage)
    return settle(table, stage.with_walk(walker.scene, walker.walk.decided(False)), stage)


def drop(scene: S, stage: Stage[S]) -> S:
    """Go back from any trial in hand to the choices."""
    walk = stage.walk_in(scene)
    if not (walk and walk.attempting):
        return scene
    return stage.with_walk(stage.clear(scene), replace(walk, attempting=None))


def unrolled(stage: Stage[S], offer: Offer) -> Action[S]:
    """A choice with no trial, or one that nobody can roll."""
    if offer.trial:
        return plain(option_of(offer, 0.0, "Nobody can roll for it, so it fails."), forfeit, stage, offer)
    return plain(option_of(offer), take, stage, offer)


def option_of(offer: Offer, chance: float | None = None, note: str = "", **details: Any) -> Option:
    """The chance is in the label, which every front end shows."""
    label = offer.label if chance is None else f"{offer.label} ({percent(chance)})"
    notes = (note, help_words(offer), "Chosen before." * bool(offer.taken))
    return Option(offer.id, short(label), note=" ".join(filter(None, notes)), **details)


def help_words(offer: Offer) -> str:
    helps = [f"{name} (+{counted(dice, 'die', 'dice')})" for name, dice in offer.helps]
    return f"Helped by {listed(helps)}." if helps else ""


def freshest(offers: Sequence[Offer]) -> list[Offer]:
    """Those least often taken. Keeping to these is what gets a bot out of every loop."""
    least = min(offer.taken for offer in offers)
    return [offer for offer in offers if offer.taken == least]


def usual(offers: Sequence[Offer], chance: Callable[[Offer], float]) -> Offer:
    """The first of the freshest or, if that is a roll, the likeliest such roll."""
    fresh = freshest(offers)
    return max((offer for offer in fresh if offer.trial), key=chance) if fresh[0].trial else fresh[0]


class Walker(Generic[S]):
    """One move in the making. `spared` is whether a party that is all out stays off the road to `fallen`."""

    def __init__(self, table: Table, scene: S, stage: Stage[S]) -> None:
        self.table, self.scene, self.stage = table, scene, stage
        self.book = self.walk.gamebook
        self.marks: Marks = dict(self.walk.marks)
        self.spared = False

    @property
    def walk(self) -> Walk:
        walk = self.stage.walk_in(self.scene)
        assert walk
        return walk

    @property
    def passage(self) -> Passage:
        return self.book.passage(self.walk.at) or Passage()

    def change(self, **changes: Any) -> None:
        self.scene = self.stage.with_walk(self.scene, replace(self.walk, **changes))

    def go(self, to: str | None) -> S:
        """The scene at the next choice or ending. With None, look again at the roads from here."""
        for _ in range(MAX_HOPS):
            if to is not None:
                if not (passage := self.book.passage(to)):
                    break
                self._enter(passage)
            if (to := self._onward(self.passage)) is None:
                return self.scene
        self._end(NO_ROAD)
        return self.scene

    def read(self, text: str) -> None:
        for paragraph in shown(text, self.marks):
            if len(parts := _WHO.split(paragraph)) > 1:
                first = next((one.name for one in self.stage.party(self.scene)), "somebody")
                paragraph = (self.walk.who or first).join(parts)
            read_out(self.table, paragraph)

    def leave(self, choice: int | None = None) -> None:
        at = self.walk.at
        self.marks = {**self.marks, seen_mark(at): 1}
        if choice is not None:
            self.marks = {**self.marks, once_mark(at, choice): self.marks.get(once_mark(at, choice), 0) + 1}

    def apply(self, step: Step, victims: Sequence[Roller] = ()) -> None:
        before, self.marks = self.marks, changed(self.marks, step)
        for line in self._news(before) if before is not self.marks else ():
            self.table.tell(line)
        if step.harm:
            victims = victims or self.stage.party(self.scene)
            self.scene = self.stage.harm(self.table, self.scene, step.harm, victims)
        if step.rest:
            self.scene = self.stage.rest(self.table, self.scene, step.rest)

    def keep(self, **changes: Any) -> None:
        """Write the marks into the scene."""
        things = (
            (self.book.thing(name), self.marks.get(key, 0)) for key, name in self.book.given.things.items()
        )
        carried = tuple(Carried(one_line(thing.name), n, one_line(thing.text)) for thing, n in things if n)
        self.change(marks=tuple(self.marks.items()), carried=carried, **changes)

    def _enter(self, passage: Passage) -> None:
        self.change(at=passage.id, heading=one_line(passage.title), offers=())
        read_out(self.table, passage.title and f"— {one_line(passage.title)} —")
        self.read(passage.text)
        self.apply(passage)
        if own := own_keys(self.stage.dialect.passage, passage.values):
            self.scene = self.stage.arrive(self.table, self.scene, Values(own))

    def _onward(self, passage: Passage) -> str | None:
        """Where the party goes unasked, or None if it stops here."""
        if passage.ending:
            self._end(Reached(one_line(passage.title), Ending(passage.ending)))
            return None
        if detour := next((one for one in passage.detours if holds(one.condition, self.marks)), None):
            self.read(detour.text)
            self.leave()
            self.apply(detour)
            return detour.to
        if not (choices := offered(passage, self.marks)):
            self.leave()
            return passage.to
        if not self.stage.party(self.scene):
            self.table.tell(say("Nobody is left standing. In time, the party comes round.", Tone.WARNING))
            self.scene = self.stage.rest(self.table, self.scene, 1)
            if self.book.fallen and not self.spared:
                self.spared = True
                self.leave()
                return self.book.fallen
        stops = self.walk.stops + 1
        offers = (self._offer(f"choose:{stops}:{n}", *choice) for n, choice in enumerate(choices, 1))
        self.keep(stops=stops, offers=tuple(offers))
        return None

    def _offer(self, id_: str, place: int, choice: Choice) -> Offer:
        offer = Offer(id_, one_line(choice.label), self.marks.get(once_mark(self.walk.at, place), 0))
        if not choice.trial:
            return offer
        held = (self.book.thing(name) for name in choice.helps if fold(name) in self.marks)
        return replace(
            offer,
            trial=choice.trial,
            foes=tuple(self.stage.foe(npc) for npc in map(self.book.npc, choice.against) if npc),
            suits=choice.suits,
            helps=tuple({one_line(thing.name): thing.dice for thing in held}.items()),
            keys=own_keys(self.stage.dialect.approach, choice.values),
        )

    def _end(self, reached: Reached) -> None:
        self.keep(reached=reached, offers=())
        if reached is NO_ROAD:
            self.table.tell(say(f"{reached.title}.", Tone.WARNING))
        self.scene = self.stage.finish(self.table, self.scene)

    def _news(self, before: Marks) -> Iterator[Line]:
        known = self.book.given
        for key in dict.fromkeys((*before, *self.marks)):
            was, now = before.get(key, 0), self.marks.get(key, 0)
            if was != now and key in known.things:
                name = one_line(self.book.thing(known.things[key]).name)
                what = name if max(was, now) == 1 else f"{name} × {abs(now - was)}"
                what += f", making {now}" if was and now else ""
                yield say(f"Gained: {what}.", Tone.GOOD, side=0) if now > was else say(f"Gone: {what}.")
