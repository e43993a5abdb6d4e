"""The hall: where games, campaigns and characters are started and found again."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dicehall import names
from dicehall.engine.display.views import RecordSheet, View
from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field, Value
from dicehall.engine.play.bots import Bot
from dicehall.engine.play.record import StepKind
from dicehall.engine.play.seats import PLAYERS, REFEREE, REFEREE_SEAT, SPECTATOR, Player, PlayerKind, Seat
from dicehall.engine.play.setup import MAX_NAME, Entrant, Setup
from dicehall.errors import BadInput, NotAllowed, NotFound
from dicehall.hall.calls.service import Calls
from dicehall.hall.campaigns.games import follow_launches
from dicehall.hall.catalogue import Feature, game_info
from dicehall.hall.chair import NO_REFEREE, Chair
from dicehall.hall.library.adventures import Adventures
from dicehall.hall.library.builds import follow_builds, untitled
from dicehall.hall.library.characters import Characters
from dicehall.hall.library.designs import Library
from dicehall.hall.library.shelf import HallShelf
from dicehall.hall.library.variants import Variants
from dicehall.hall.people import deadlines
from dicehall.hall.people.casting import follow_castings
from dicehall.hall.people.links import Links
from dicehall.hall.people.service import People
from dicehall.hall.playtests.setups import keep_setup
from dicehall.hall.posts.answers import follow_answers
from dicehall.hall.posts.written import Written
from dicehall.hall.records import imports
from dicehall.hall.records.exports import Export
from dicehall.hall.storage.database import Database, default_home
from dicehall.hall.storage.deleted import Deleted, Deletion, Sort
from dicehall.hall.storage.deleted_matches import put_back, set_aside
from dicehall.hall.storage.front_end_state import Memos
from dicehall.hall.storage.matches import Store
from dicehall.hall.storage.transactions import Change, Transactions, new_summary
from dicehall.hall.summary import Kind, Summary
from dicehall.kit.builder import Builder
from dicehall.kit.campaign.rules import Campaign
from dicehall.kit.career import Career
from dicehall.kit.registry import load_game
from dicehall.text import one_line, quoted

if TYPE_CHECKING:
    from dicehall.hall.odds.answers import Odds

MAX_SEED = 10**12

_CAMPAIGN_NAME = fields.line("name", "A campaign's name", required=True, longest=MAX_NAME)


class Hall:
    """The one service behind every front end. It is safe to share between threads and processes.

    `home` is the folder of its database. Units may be named by path only if there are `folders` to look in.
    """

    def __init__(self, home: Path | str | None = None, folders: Sequence[Path] = ()) -> None:
        self.database = Database(default_home() if home is None else Path(home))
        self.realm = ""
        self.links = Links(self.database)
        self.memos = Memos(self.database)
        self.folders = folders
        self._launch_checks: list[Callable[[Summary], None]] = []
        self._store = Store(self.database)
        self._transactions = Transactions(
            self._store, lambda s: self.within(s.realm).shelf(s.game), self._follow_up
        )
        self.people = People(self._transactions)
        self._transactions.retime = self.people.excused
        self.calls = Calls(self._transactions, self.people)

    def close(self) -> None:
        """Close the database, which also happens as the program ends. Using the hall opens it again."""
        self.database.close()

    def __enter__(self) -> "Hall":
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    def within(self, realm: str) -> "Hall":
        """The hall as one group sees it, such as a Discord server: only its own games, sheets and uploads."""
        hall = copy(self)
        hall.realm, hall.folders = realm, () if realm else self.folders
        return hall

    @property
    def posts_written(self) -> list[Callable[[Written], None]]:
        """Each is called inside the transaction that saves a post, an edit or a deletion."""
        return self._transactions.posts_written

    @property
    def library(self) -> Library:
        return Library(self.database, self.realm)

    @property
    def characters(self) -> Characters:
        return Characters(self.database, self.realm)

    @property
    def variants(self) -> Variants:
        return Variants(self.database, self.realm, self.folders)

    @property
    def adventures(self) -> Adventures:
        return Adventures(self.database, self.realm)

    @property
    def deleted(self) -> Deleted:
        return Deleted(self.database, self.realm)

    @property
    def odds(self) -> "Odds":
        from dicehall.hall.odds.answers import Odds

        return Odds(self.shelf, self.library)

    def shelf(self, game: str) -> HallShelf:
        return HallShelf(game, self.library, self.characters, self.adventures, self.folders)

    @property
    def has_added_bots(self) -> bool:
        """Whether `add_bot` has given this process a bot that no other has."""
        return bool(self._transactions.bots)

    def add_bot(self, name: str, bot: Bot[Any]) -> None:
        """Make a bot of your own available, in this process, as `Player(PlayerKind.BOT, bot=name)`."""
        self._transactions.bots[name] = bot

    def seats(self, setup: Setup) -> tuple[Seat, ...]:
        """The seats that this set-up would have. It raises whatever starting it would."""
        return (*load_game(setup.game).seats(self._first_state(setup)), REFEREE_SEAT)

    def opening_view(self, setup: Setup) -> View:
        """What a spectator would see before the first turn."""
        game = load_game(setup.game)
        return game.view(game.seen_by(self._first_state(setup), SPECTATOR), SPECTATOR)

    def _first_state(self, setup: Setup) -> Any:
        game = load_game(setup.game)
        return game.first_state(self.variants.in_setup(setup), self.shelf(game.id))

    def unit_options(
        self, game: str, entrant: Entrant, house_rules: Mapping[str, Value] | None = None
    ) -> tuple[Field, ...]:
        rules = load_game(game)
        return rules.unit_options(entrant, self.shelf(rules.id).under(house_rules or {}))

    def record_sheet(
        self, game: str, entrant: Entrant, house_rules: Mapping[str, Value] | None = None
    ) -> RecordSheet:
        rules = load_game(game)
        return rules.record_sheet(entrant, self.shelf(rules.id).under(house_rules or {}))

    def unit_names(self, game: str, typed: str = "", limit: int = 25) -> list[str]:
        """Names that could be fielded and hold each word typed, for completion. Saved ones always fit in."""
        info = game_info(game)
        own = [name for name in self.shelf(info.id).sheet_names() if names.holds_words(name, typed)]
        built_in = [unit.name for unit in info.roster if names.holds_words(unit.name, typed)]
        found = [*built_in[: max(limit - len(own), 0)], *own]
        if info.takes_designs and len(found) < limit:
            found += self.library.complete(typed, limit)
        return list(dict.fromkeys(found))[:limit]

    def start(
        self,
        setup: Setup,
        players: Mapping[str, Player] | None = None,
        seed: int | None = None,
        *,
        unrefereed: bool = False,
    ) -> Summary:
        """Start a game, and play it as far as it goes without a person.

        `players` fills seats by id, and `"*"` all but the referee's. A `seed` makes the dice predictable.
        If it is `unrefereed`, nobody can ever sit in the referee's seat, and so undo or take a backup.
        """
        if unrefereed and seed is not None:
            raise BadInput("A game with no referee keeps its seed secret, so the seed cannot be chosen.")
        if unrefereed and (players or {}).get(REFEREE, REFEREE_SEAT.usual).kind is not PlayerKind.NOBODY:
            raise BadInput("A game with no referee can have nobody in that seat.")
        game = load_game(setup.game)
        state = game.first_state(self.variants.in_setup(setup), self.shelf(game.id))
        summary = self._start(
            Kind.GAME, game.id, setup.title or game.title, state, players, seed, setup.story, unrefereed
        )
        keep_setup(self.memos, summary.id, setup)
        return summary

    def start_practice(
        self, game: str, title: str, state: Any, turns: int, players: Mapping[str, Player], story: str
    ) -> Summary:
        """A game from a position that `hall.records.practice` has taken from another."""
        summary = replace(new_summary(Kind.GAME, game, one_line(title), self.realm), practice=True)
        self._transactions.change(
            summary.id, lambda change: change.start(summary, state, players, story=story, turns=turns)
        )
        return self.summary(summary.id)

    def start_like(
        self, game: Summary, state: Any, players: Mapping[str, Player], story: str = ""
    ) -> Summary:
        """A new game from this state, with new dice, which has a referee only if that `game` could."""
        return self._start(Kind.GAME, game.game, game.title, state, players, None, story, game.unrefereed)

    def start_campaign(
        self,
        game: str,
        name: str,
        house_rules: Mapping[str, Value] | None = None,
        *,
        referee: Player | None = None,
        real_dice: bool = False,
        seed: int | None = None,
        career: bool = False,
    ) -> Summary:
        """A new campaign. Its summary's `playing` names each game that it launches, until that game ends.

        A `career` has a goal, and ends.
        """
        rules, title = load_game(game), str(_CAMPAIGN_NAME.parse(name))
        if rules.campaign is None:
            raise Feature.CAMPAIGN.lacking_in(rules.title)
        state = rules.campaign.begin(
            title, rules.checked_rules(self.variants.in_rules(rules.id, house_rules or {}))
        )
        if career:
            if not isinstance(rules.campaign, Career):
                raise Feature.CAREER.lacking_in(rules.title)
            state = rules.campaign.enlist(state)
        players = {PLAYERS: Player(real_dice=real_dice), **({REFEREE: referee} if referee else {})}
        return self._start(Kind.CAMPAIGN, rules.id, title, state, players, seed)

    def start_builder(
        self, game: str, house_rules: Mapping[str, Value] | None = None, ideas: tuple[str, ...] = ()
    ) -> Summary:
        """A character to make step by step, in the seat `PLAYERS`. When finished it is among `characters`.

        `ideas` are a setting's sample clichés.
        """
        rules = load_game(game)
        if rules.builder is None:
            raise Feature.BUILDER.lacking_in(rules.title)
        draft = rules.builder.begin_under(rules.checked_rules(house_rules or {}))
        draft = rules.builder.suggesting(draft, ideas)
        return self._start(Kind.BUILDER, rules.id, untitled(rules.id), draft)

    def _start(
        self,
        kind: Kind,
        game: str,
        title: str,
        state: Any,
        players: Mapping[str, Player] | None = None,
        seed: int | None = None,
        story: str = "",
        unrefereed: bool = False,
    ) -> Summary:
        if seed is not None and abs(seed) > MAX_SEED:
            raise BadInput(f"A seed is a whole number up to {MAX_SEED:,}.")
        summary = replace(new_summary(kind, game, one_line(title), self.realm), unrefereed=unrefereed)
        self._transactions.change(
            summary.id, lambda change: change.start(summary, state, players, seed, story)
        )
        return self.summary(summary.id)

    def _follow_up(self, change: Change) -> None:
        follow_launches(change)
        for opened in change.opened.values():
            if opened.summary.campaign and opened.stored is None and opened.match.outcome:
                for check in self._launch_checks:
                    check(opened.summary)
        follow_castings(change)
        follow_answers(change)
        follow_builds(change, lambda realm: self.within(realm).characters)
        self.calls.causes.follow(change)

    def chair(self, match_id: str, seat: str = SPECTATOR) -> Chair:
        """Sit down. The caller answers for the person being entitled to this seat."""
        if self.summary(match_id).unrefereed and seat == REFEREE:
            raise NotAllowed(NO_REFEREE)
        seats = [known.id for known in self._transactions.read(match_id).match.seats]
        if seat not in (*seats, SPECTATOR):
            raise names.unknown("seat", seat, (*seats, SPECTATOR))
        return Chair(self._transactions, match_id, seat)

    def chair_for(self, token: str) -> Chair:
        """The seat that a link opens, in whatever realm."""
        match_id, seat = self.links.open(token)
        if seat == REFEREE and self._store.summary(match_id).unrefereed:
            raise NotAllowed(NO_REFEREE)
        return Chair(self._transactions, match_id, seat)

    def summary(self, match_id: str) -> Summary:
        summary = self._store.summary(match_id)
        if self.realm not in ("", summary.realm):
            raise NotFound(f"No game {quoted(match_id)}. It may have been deleted.")
        return summary

    def matches(self, kind: Kind | None = Kind.GAME) -> list[Summary]:
        """Latest change first. The host sees every realm's, and a game with no referee as a spectator."""
        found = (one for one in self._store.summaries(self.realm or None) if kind in (None, one.kind))
        seen = (one.seen_by(SPECTATOR) if one.unrefereed else one for one in found)
        return sorted(seen, key=lambda summary: -summary.stamp)

    def find(self, name: str, kind: Kind | None = Kind.GAME, *, exact: bool = False) -> Summary:
        """By id or title or, unless `exact`, by the start of an id or part of a title."""
        known, typed = self.matches(kind), one_line(name).casefold()
        found = [summary for summary in known if summary.id == typed]
        found = found or [summary for summary in known if summary.title.casefold() == typed]
        if not found:
            self.deleted.check(name, Sort.GAME, Sort.CAMPAIGN)
        if not (found or exact):
            found = [summary for summary in known if len(typed) > 2 and summary.id.startswith(typed)]
            found = found or [summary for summary in known if names.fold(summary.title) == names.fold(name)]
            found = found or [one for one in known if len(typed) > 2 and typed in one.title.casefold()]
        what = "campaign" if kind is Kind.CAMPAIGN else "saved game"
        if len(found) > 1:
            raise names.ambiguous(what, name, (f"{summary.id} ({summary.title})" for summary in found))
        if not found:
            raise names.unknown(
                what, name, (text for summary in known for text in (summary.title, summary.id))
            )
        return found[0]

    def campaign_games(self, campaign_id: str) -> list[Summary]:
        """The games that a campaign has launched, oldest first."""
        return self._store.launched_by(self.summary(campaign_id).id)

    def in_debrief(self, campaign_id: str) -> bool:
        """Whether a campaign has a game's results in, and still has questions to ask about them."""
        standing = (step for step in self._store.steps(self.summary(campaign_id).id) if not step.undone)
        return next(standing).kind is StepKind.RESULTS

    def campaign_sheets(self, campaign_id: str) -> tuple[RecordSheet, ...]:
        match = self._transactions.read(self.summary(campaign_id).id).match
        return match.rules.sheets(match.sight(PLAYERS)) if isinstance(match.rules, Campaign) else ()

    def built_sheet(self, builder_id: str) -> RecordSheet | None:
        """What a builder made, once it is finished."""
        summary, match = self.summary(builder_id), self._transactions.read(builder_id).match
        text = match.rules.sheet(match.state) if isinstance(match.rules, Builder) else None
        saved = self.within(summary.realm).characters.built_by(builder_id)
        return load_game(summary.game).read_sheet(saved.text if saved else text) if text else None

    def restore(self, export: Export) -> Summary:
        """Import a referee's backup of a game or campaign. If it fails, nothing is changed."""
        return imports.restore(self._store, export, self.realm)

    def delete(self, match_id: str, by: str | None = None) -> None:
        """Delete a game, or a campaign with its games, which cannot be deleted alone.

        This realm, or the realm `by`, can `undelete` it for a while. A builder goes for good.
        """
        with self.database.writing():
            self.deleted.check(match_id)
            summary = self.summary(match_id)
            if summary.campaign:
                title = self.summary(summary.campaign).title
                raise NotAllowed(f"That game is part of {title}, and goes only with the campaign.")
            if summary.kind is Kind.BUILDER:
                self._store.delete(match_id)
                return
            gone = [set_aside(self.database, one) for one in (summary, *self._store.launched_by(match_id))]
            self.within(self.realm if by is None else by).deleted.keep(Sort(summary.kind.value), gone)

    def undelete(self, deletion_id: str) -> Deletion:
        """Bring back one of `deleted.all()`. It comes with a number if its name has been taken since."""
        with self.database.writing():
            deletion, discards = self.deleted.take(deletion_id)
            keepers = {
                Sort.DESIGN: self.library.put_back,
                Sort.CHARACTER: self.characters.put_back,
                Sort.VARIANT: self.variants.put_back,
                Sort.ADVENTURE: self.adventures.put_back,
            }
            back = list(map(keepers.get(deletion.sort, partial(put_back, self.database)), discards))
        return replace(deletion, name=back[0]) if len(back) == 1 else deletion

    def on_change(self, listener: Callable[[Summary], None]) -> None:
        """Call `listener`, on the thread that did it, after each change that this process saves."""
        self._transactions.listeners.append(listener)

    def tell_listeners(self, saved: Summary) -> None:
        """Of a change that another process saved on this one's behalf."""
        for listener in self._transactions.listeners:
            listener(saved)

    def on_bots_launch(self, check: Callable[[Summary], None]) -> None:
        """Call `check` before saving a campaign's game that bots played out as it began. It may refuse."""
        self._launch_checks.append(check)

    def latest_stamp(self) -> int:
        return self._store.latest_stamp()

    def changed_since(self, stamp: int) -> list[Summary]:
        """What any process has changed since then, oldest first. It is cheap enough to poll."""
        return [summary for summary in self._store.changed_since(stamp) if self.realm in ("", summary.realm)]

    def enforce_deadlines(self, now: float | None = None) -> None:
        """Play on for every seat that is late. A server calls this every few seconds."""
        moment = time.time() if now is None else now
        self.people.end_absences(moment)
        for summary in self._store.overdue(moment):
            with suppress(BadInput):
                self._transactions.change(
                    summary.id, partial(deadlines.enforce, match_id=summary.id, now=moment)
                )
