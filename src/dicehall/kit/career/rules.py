"""A career's life cycle: missions on offer, a purse that is too small, a reckoning, and an ending."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, Generic, cast

from dicehall.engine.display.events import Tone, say
from dicehall.engine.display.views import Card, Grid, Group, View
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, Values
from dicehall.engine.forms.prompts import Answer, Option, Prompt, Question
from dicehall.engine.odds.bot_play import Arena
from dicehall.engine.odds.reports import Advice
from dicehall.engine.play.rules import Action, Outcome, Result
from dicehall.engine.play.seats import PLAYERS, REFEREE
from dicehall.engine.play.table import Table
from dicehall.kit.actions import option_id, short
from dicehall.kit.campaign.rules import C, Campaign, S
from dicehall.kit.career.books import is_career, progress, with_progress
from dicehall.kit.career.risks import fight_risk, is_formality, risk_words
from dicehall.kit.career.state import Ending, Offer, Risk
from dicehall.kit.career.story import Story

if TYPE_CHECKING:
    from dicehall.kit.game import Game

OURS = "Careers are ours, not the text's. The rules inside a fight are unchanged."

_AT_ONCE = "Settle it at once"
_BY_BOTS = fields.flag("settle", _AT_ONCE, extra=True, help="Your bot fights it now, on the table's dice.")


@dataclass(frozen=True)
class Purchase(Generic[C]):
    """Something to spend the purse on. The kit takes the price, and offers only what can be afforded."""

    price: int
    action: Action[C]


def mission_id(offer: Offer) -> str:
    return option_id("mission", offer.id)


class Career(Campaign[C, S]):
    """Put it ahead of a game's campaign, as in `class Tour(Career[C, S], Squadron)`.

    The state gains `career: Progress | None = None`. With None, the campaign goes on as it always has.
    A mission is a launch of the campaign's own, and its usual debrief runs before the career's `reckon`.
    """

    kind: str
    """What it is called: `Tour of duty`."""

    pitch: str
    """A sentence that says what is at stake."""

    names: tuple[str, ...] = ()
    """What to call one that is begun without a name. After the last, its `kind` and a number."""

    rule_of_thumb = "A rule of thumb."
    """What `sensible` goes by, for the hint to say."""

    @abstractmethod
    def enlist(self, state: C, /) -> C:
        """A campaign that has just begun, with its `career` and whoever it starts with."""

    @abstractmethod
    def goal(self, state: C, /) -> str:
        """What wins it, and by when."""

    @abstractmethod
    def deal(self, table: Table, state: C, /) -> tuple[Offer, ...]:
        """The next few missions. The first that can be taken is the default."""

    @abstractmethod
    def send(self, state: C, offer: Any, values: Values, /) -> C:
        """The campaign with this mission's game out. It rolls nothing, since the risk is read from it."""

    @abstractmethod
    def reckon(self, table: Table, state: C, offer: Any, returned: Any, /) -> C:
        """Pay, time and the logbook, after the debrief. For an offer with no fight, `returned` is None."""

    @abstractmethod
    def purchases(self, state: C, /) -> Iterable[Purchase[C]]:
        """All that is for sale, affordable or not."""

    @abstractmethod
    def ending(self, state: C, /) -> Ending | None:
        """How it has ended, if it has. It is asked whenever no game is out."""

    @abstractmethod
    def standing(self, state: C, /) -> Card:
        """The goal's meters, the date and the purse. Its facts also sum the career up at its end."""

    @abstractmethod
    def money(self, amount: int, /) -> str:
        """A price in words."""

    @abstractmethod
    def sensible(self, state: C, prompt: Prompt, /) -> Answer | None:
        """What a thoughtful player would answer, knowing only what is shown. None takes the default."""

    def can_take(self, state: C, offer: Any, /) -> bool:
        """At least one offer must always be open."""
        return True

    def is_fought(self, offer: Any, /) -> bool:
        return True

    def mission_form(self, state: C, offer: Any, /) -> tuple[Field, ...]:
        """What may be chosen for a mission, such as who goes. The risk shown is that of the defaults."""
        return ()

    def honoured(self, state: C, /) -> tuple[Card, ...]:
        return tuple(sheet.card for sheet in self.sheets(state))

    def risk(self, fight: S, /) -> Risk:
        return fight_risk(self.game, fight)

    def played_out(self, fight: S, random: Random, /) -> tuple[S, Outcome]:
        """A fight between the game's best bots, for simulated careers."""
        best = next(iter(self.game.bots.values()))
        end = Arena(self.game, fight, (best, best)).game(random.getrandbits(32), 0)
        return end.state, self.game.outcome(end.state) or Outcome(end.result, "Nobody has won.")

    @property
    def game(self) -> "Game[S]":
        return cast("Game[S]", self._game())

    def story(self, state: C, seat: str = PLAYERS) -> Story:
        """A career that can have a rival tells that `seat` its own purse and ending."""
        kept, standing = progress(state), self.standing(state)
        summed_up = self.kind, self.goal(state), kept.ending, standing.facts, self.honoured(state)
        told = kept.logbook, kept.kills, kept.obituaries
        offers = () if kept.taken else kept.offers
        purse = self.money(kept.purse)
        return Story(state.name, *summed_up, *told, standing.meters, purse, offers, kept.news_from)

    def turn(self, table: Table, state: C) -> C:
        if not is_career(state):
            return super().turn(table, state)
        kept, returned = progress(state), getattr(state, self.returned_field)
        if returned is not None:
            state = self._reckoned(table, super().turn(table, state), kept.taken, returned)
        elif kept.offers or not self.is_ready(state):
            state = super().turn(table, state)
        elif not kept.logbook:
            table.tell(say(f"{self.goal(state)} {OURS}", Tone.STORY))
        return self._moved_on(table, state)

    def _reckoned(self, table: Table, state: C, offer: Offer | None, returned: object) -> C:
        news_from = len(progress(state).logbook)
        return with_progress(self.reckon(table, state, offer, returned), offers=(), news_from=news_from)

    def is_ready(self, state: C, /) -> bool:
        """False while the campaign's own `menus` have something to ask before the first mission."""
        return True

    def settle(self, table: Table, before: C, after: C) -> C:
        after = super().settle(table, before, after)
        return self._moved_on(table, after) if is_career(after) else after

    def _moved_on(self, table: Table, state: C) -> C:
        """Between missions: end it, or see that there are offers and that their risks are up to date."""
        if self.launched(state) or getattr(state, self.returned_field) or not self.is_ready(state):
            return state
        state = with_progress(state, taken=None, left_to_bots=False)
        if ending := self.ending(state):
            return with_progress(state, offers=(), ending=ending)
        if not (offers := progress(state).offers):
            offers = self.deal(table, state)
            # The log folds the rolls that dealt them under this line.
            table.tell(say(f"On offer: {'; '.join(offer.title for offer in offers)}.", Tone.QUIET))
        return with_progress(state, offers=tuple(replace(o, risk=self._risk_of(state, o)) for o in offers))

    def _risk_of(self, state: C, offer: Offer) -> Risk | None:
        if not (self.is_fought(offer) and self.can_take(state, offer)):
            return None
        out = self.launched(self.send(state, offer, fields.fill(self.mission_form(state, offer), {})))
        assert out, "send must launch a game"
        return self.risk(out.state)

    def at_home(self, state: C, /) -> Iterable[Action[C]]:
        if not is_career(state):
            return super().at_home(state)  # type: ignore[safe-super]
        purse = progress(state).purse
        bought = (self._priced(each) for each in self.purchases(state) if each.price <= purse)
        return (*self._missions(state), *bought)

    def menu(
        self, table: Table, state: C, seat: str, title: str, actions: Iterable[Action[C]]
    ) -> Question[Callable[[], C]]:
        if is_career(state):
            title += f" ({self.money(progress(state).purse)} to spend)"
        return super().menu(table, state, seat, title, actions)

    def ways_out(self, state: C, seat: str, /) -> Iterable[Action[C]]:
        """A mission that its player could call off could be fought again until it was won."""
        return () if is_career(state) and seat != REFEREE else super().ways_out(state, seat)

    def meanwhile(self, state: C, /) -> Iterable[Action[C]]:
        return () if is_career(state) else super().meanwhile(state)

    def usual(self, state: C, /) -> Iterable[str]:
        return self.usual_purchases(state) if is_career(state) else super().usual(state)

    def usual_purchases(self, state: C, /) -> Iterable[str]:
        """Option ids. The first that can be afforded is the default, ahead of any mission."""
        return ()

    def _missions(self, state: C) -> Iterator[Action[C]]:
        for offer in (offer for offer in progress(state).offers if self.can_take(state, offer)):
            form, risk = self.mission_form(state, offer), offer.risk
            odds = f"{risk_words(risk)}." if risk else ""
            note = "\n".join(filter(None, (odds, offer.reward, offer.brief)))
            asked = (*form, _BY_BOTS) if risk else form
            option = Option(mission_id(offer), short(offer.title), asked, note, leads=True)
            yield Action(option, partial(self._take, offer, False))
            if risk and is_formality(risk):
                label, note = short(f"{_AT_ONCE}: {offer.title}"), _BY_BOTS.help
                option = Option(option_id("settle", offer.id), label, (), note, leads=True)
                yield Action(option, partial(self._take, offer, True))

    def _take(self, offer: Offer, at_once: bool, table: Table, state: C, values: Values) -> C:
        if not self.is_fought(offer):
            return self._reckoned(table, state, offer, None)
        values = fields.fill(self.mission_form(state, offer), {}) if at_once else values
        table.tell(say(f"{offer.title}. {offer.brief}", Tone.STORY))
        by_bots = at_once or values.flag(_BY_BOTS.name)
        return with_progress(self.send(state, offer, values), taken=offer, left_to_bots=by_bots)

    def _priced(self, purchase: Purchase[C]) -> Action[C]:
        def use(table: Table, state: C, values: Values) -> C:
            paid = with_progress(state, purse=progress(state).purse - purchase.price)
            return purchase.action.use(table, paid, values)

        option = purchase.action.option
        label = f"{option.label} ({self.money(purchase.price)})" if purchase.price else option.label
        return Action(replace(option, label=label), use)

    def is_left_to_bots(self, state: C) -> bool:
        return is_career(state) and progress(state).left_to_bots

    def outcome(self, state: C) -> Outcome | None:
        if not (is_career(state) and (ending := progress(state).ending)):
            return None
        result = Result.DRAW if ending.drawn else Result.WIN if ending.won else Result.LOSS
        return Outcome(result, f"{ending.title}. {ending.text}")

    def view(self, sight: C, seat: str) -> View:
        plain = super().view(sight, seat)  # type: ignore[safe-super]
        if not is_career(sight):
            return plain
        standing = self.standing(sight)
        groups = (Group("", (standing,)), *plain.groups)
        grids = (*self._out_of_reach(sight), *plain.grids)
        return replace(plain, status=standing.subtitle or plain.status, groups=groups, grids=grids)

    def _out_of_reach(self, state: C) -> Iterator[Grid]:
        kept = progress(state)
        dear = [each for each in self.purchases(state) if each.price > kept.purse]
        if dear and not kept.ending:
            rows = tuple((each.action.option.label, self.money(each.price)) for each in dear)
            yield Grid("Beyond your means", ("What", "Price"), rows)

    def advise(self, sight: C, prompt: Prompt) -> Advice | None:
        if not is_career(sight) or self.launched(sight) or prompt.seat == REFEREE:
            return super().advise(sight, prompt)
        return Advice(best=self.sensible(sight, prompt) or Answer(prompt.default), why=self.rule_of_thumb)
