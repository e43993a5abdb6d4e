"""A stored career's story, as one seat may know it."""

from dataclasses import dataclass, replace

from dicehall import names
from dicehall.engine.play.seats import PLAYERS, RIVAL
from dicehall.hall.storage.matches import Store
from dicehall.hall.storage.transactions import Opened
from dicehall.kit.career import Career, Ending, is_career
from dicehall.kit.career.story import Story


@dataclass(frozen=True)
class Fight:
    """One of a career's finished games, and how it `ended`."""

    id: str
    title: str
    ended: str


@dataclass(frozen=True)
class CareerRecord:
    """`fights` are oldest first. With `predictable` dice, somebody chose the seed.

    One that is `neutral` was cut short or is read by an onlooker of rivals, and so is neither won nor lost.
    """

    id: str
    game: str
    story: Story
    fights: tuple[Fight, ...]
    predictable: bool
    neutral: bool

    @property
    def verdict(self) -> str:
        if not (ending := self.story.ending):
            return "Under way"
        return "Drawn" if ending.drawn else "Ended" if self.neutral else "Won" if ending.won else "Lost"

    @property
    def end(self) -> str:
        """For a list: `Won: Paid in full`."""
        return f"{self.verdict}: {self.story.ending.title}" if self.story.ending else self.verdict

    @property
    def description(self) -> str:
        """A few sentences for a link's preview."""
        ending = self.story.ending
        return f"{ending.title}. {ending.text}" if ending else f"Under way. {self.story.goal}"

    @property
    def file_name(self) -> str:
        return f"{names.slug(self.story.name)[:60] or 'career'}.png"


def career_record(store: Store, opened: Opened, seat: str) -> CareerRecord | None:
    """None for anything but a career."""
    match, summary = opened.match, opened.summary
    if not (isinstance(match.rules, Career) and is_career(match.state)):
        return None
    story = replace(match.rules.story(match.sight(seat), seat), name=summary.title)
    rivals = any(one.id == RIVAL for one in match.seats)
    neutral = rivals and seat not in (PLAYERS, RIVAL)
    if summary.outcome and not story.ending:
        story, neutral = replace(story, ending=Ending(False, "Cut short", summary.outcome.text)), True
    # Rivals have menus of their own.
    story = replace(story, offers=()) if rivals or neutral else story
    fights = tuple(
        Fight(game.id, game.title, game.outcome.text)
        for game in store.launched_by(summary.id)
        if game.outcome and not game.called_off
    )
    return CareerRecord(summary.id, summary.game, story, fights, match.head.chosen_seed is not None, neutral)
