"""What every game must do, in each of its ready scenarios."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from random import Random
from typing import Any, TypeVar
from xml.etree import ElementTree

import pytest

from dicehall.engine.forms.fields import Value, fill
from dicehall.engine.forms.prompts import Prompt, Question, checked
from dicehall.engine.odds.sampling import SamplingTable
from dicehall.engine.play.bots import RandomBot
from dicehall.engine.play.history import History
from dicehall.engine.play.match import ANY_SEAT, MAX_UNATTENDED_TURNS
from dicehall.engine.play.rules import Result
from dicehall.engine.play.seats import BOT, PERSON, REFEREE, SPECTATOR, Player, PlayerKind
from dicehall.engine.play.setup import Entrant
from dicehall.engine.play.shelf import EMPTY_SHELF
from dicehall.errors import BadInput
from dicehall.kit.game import Feature, Game
from dicehall.kit.numbers import Numbers
from dicehall.kit.plugin_checks import check_game
from dicehall.kit.testing import staging
from dicehall.kit.testing.driver import REAL_DICE, Play, exact_odds, random_rules
from dicehall.kit.variants import VARIANT, Variant

T = TypeVar("T")

_RANDOM = Player(PlayerKind.BOT, bot="random")
_BATTLES = 400
_CAMPAIGN_GAMES = 3
_DRAWS = 20
_STAGED_ANSWERS = 60
_NOT_KEPT = "Keep the numbers that `read` gives in the field `house_rules`, from each state to the next."
_NOT_REPEATABLE = "A turn came out otherwise when run again. Rules roll only by `table`, never by `random`."


class GameSuite:
    """Subclass it under a name that starts with `Test`, and set `game`."""

    game: Game[Any]

    fully_staged = False
    """Set it to have every roll, every change of a meter and every fall checked for its cue."""

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "scenario" in metafunc.fixturenames:
            metafunc.parametrize("scenario", list(self.game.scenarios))

    def _first_state(self, scenario: str) -> Any:
        return self.game.first_state(self.game.scenarios[scenario], EMPTY_SHELF)

    def _start(self, scenario: str, **seating: Any) -> Play[Any]:
        return Play(self.game, self._first_state(scenario), **seating)

    def test_it_can_be_listed(self) -> None:
        assert check_game(self.game, self.game.id) is self.game
        assert Feature.CHARACTERS in self.game.features or not self.game.builder, "a builder needs read_sheet"

    @pytest.mark.parametrize("seed", range(3))
    def test_random_play_ends_and_cites_only_real_rulings(self, scenario: str, seed: int) -> None:
        play = self._start(scenario, everyone=_RANDOM, referee=_RANDOM if seed else None, seed=seed)
        assert play.outcome
        assert {event.ruling for event in play.events()} <= {"", *(r.id for r in self.game.rulings)}

    @pytest.mark.parametrize("seed", range(2))
    def test_cues_are_true_to_the_cards_and_the_dice(self, scenario: str, seed: int) -> None:
        play, random = self._start(scenario, seed=seed), Random(seed)
        readers = (REFEREE, SPECTATOR)
        cards, turns, read = (
            self._cards(play, readers),
            play.match.head.position.turns,
            play.match.head.events,
        )
        for _ in range(_STAGED_ANSWERS):
            if play.outcome:
                break
            _answer_at_random(play, random)
            if play.match.head.position.turns == turns or play.match.head.open.shown:
                continue
            before, cards = cards, self._cards(play, readers)
            told = {seat: [event for event in play.events(seat) if event.number > read] for seat in readers}
            turns, read = play.match.head.position.turns, play.match.head.events
            for seat in readers:
                staging.check_names(told[seat], before[seat], cards[seat])
            if self.fully_staged:
                staging.check_rolls_told(told[REFEREE])
                staging.check_changes_told(told[SPECTATOR], before[SPECTATOR], cards[SPECTATOR])

    def _cards(self, play: Play[Any], seats: tuple[str, ...]) -> dict[str, staging.Cards]:
        return {seat: staging.cards_of(play.match.view(seat)) for seat in seats}

    def test_the_usual_bot_finishes_before_it_is_stopped(self, scenario: str) -> None:
        play = self._start(scenario, everyone=BOT)
        assert play.outcome
        assert play.match.head.position.turns < MAX_UNATTENDED_TURNS

    @pytest.mark.parametrize("player", [PERSON, REAL_DICE], ids=["table-dice", "real-dice"])
    def test_reopening_at_every_prompt_changes_nothing(self, scenario: str, player: Player) -> None:
        steady, stopped = (self._start(scenario, everyone=player, referee=player) for _ in range(2))
        for move in range(40):
            if steady.outcome:
                break
            _check_storable(steady.state, type(steady.state).__name__)
            stopped.reopen()
            assert stopped.state == steady.state, _NOT_REPEATABLE
            assert stopped.prompts() == steady.prompts()
            for play in (steady, stopped):
                _answer_at_random(play, Random(move))
        assert stopped.match.head == steady.match.head
        for seat in _everyone(steady):
            assert _seen(stopped, seat) == _seen(steady, seat)

    def test_no_seat_can_tell_what_another_has_sealed(self, scenario: str) -> None:
        play, random = self._start(scenario, referee=PERSON), Random(5)
        for _ in range(40):
            if play.outcome:
                break
            awaited = [prompt for prompt in play.prompts() if prompt.awaited]
            secret = play.match.head.seeds[-1].secret
            others = [seat for seat in _everyone(play) if not awaited or seat != awaited[0].seat]
            before = [_seen(play, seat) for seat in others]
            assert secret not in repr(before)
            if len(awaited) > 1 and awaited[0].sealed:
                _answer_at_random(play, random, awaited[0])
                assert [_seen(play, seat) for seat in others] == before
            else:
                _answer_at_random(play, random)

    def test_undo_and_the_same_answers_give_the_same_dice(self, scenario: str) -> None:
        play = self._start(scenario)
        for move in range(30):
            if play.outcome or play.match.head.position.turns >= 3:
                break
            _answer_at_random(play, Random(move))
        for move in range(1000):
            if play.outcome or not play.match.head.open.personal:
                break
            _answer_at_random(play, Random(move))
        last = next((step for step in reversed(play.match.steps) if step.played.personal), None)
        if last is None:
            pytest.skip("nobody has a choice to take back")
        state, rolls = play.state, [event.roll for event in play.events() if event.roll]
        play.undo()
        for slot, given in last.played.answers.items():
            if given.by is PlayerKind.PERSON and play.match.head.position.turns < last.position.turns:
                _, kind, unit = slot.rpartition("/")[0].split("/", 2)
                play.answer(given.seat, given.option, given.values, kind=kind, unit=unit)
        assert (play.state, [event.roll for event in play.events() if event.roll]) == (state, rolls)

    def test_prompts_views_and_advice_are_well_formed(self, scenario: str) -> None:
        play, random = self._start(scenario, referee=PERSON), Random(2)
        for _ in range(12):
            if play.outcome:
                break
            for prompt in play.prompts():
                ids = [option.id for option in prompt.options]
                assert len(set(ids)) == len(ids)
                assert prompt.default in ids
                if advice := self.game.advise(play.match.sight(prompt.seat), prompt):
                    assert set(advice.odds) <= set(ids)
                    assert all(0 <= c.value <= 1 + 1e-9 for odds in advice.odds.values() for c in odds)
                    if advice.best:
                        checked(prompt.options, advice.best.option, advice.best.values)
            for seat in _everyone(play):
                cards = [card for group in play.match.view(seat).groups for card in group.cards]
                assert {card.art for card in cards} <= {"", *self.game.art}
            _answer_at_random(play, random)

    @pytest.mark.parametrize("seed", range(2))
    def test_whatever_the_referee_does_the_game_can_still_be_finished(self, scenario: str, seed: int) -> None:
        play, random = self._start(scenario), Random(seed)
        for _ in range(12):
            tools = [tool for tool in play.match.tools() if tool.id != "end"]
            own = [tool for tool in tools if not tool.id.startswith("set:")]
            if not tools:
                break
            tool = random.choice(own if own and random.random() < 0.5 else tools)
            guess = RandomBot().decide(None, Prompt("", REFEREE, "", "", "", (tool,), tool.id), random)
            with suppress(BadInput):
                play.match.use_tool(guess.option, guess.values)
            play.reopen()
            if not play.outcome:
                _answer_at_random(play, random)
        play.match.seat(ANY_SEAT, _RANDOM)
        assert play.outcome

    def test_its_odds_can_be_sampled_and_its_bots_agree_with_exact_ones(self, scenario: str) -> None:
        state, assumed = self._first_state(scenario), fill(self.game.assumptions, {})
        if (chain := self.game.chain(state, assumed)) is None:
            return
        if not self.game.odds_by_bots:
            assert isinstance(SamplingTable(Random(1)).play_out(chain, MAX_UNATTENDED_TURNS), Enum)
            return
        simulator = self.game.simulator(state, assumed)
        assert simulator
        if chain.solvable:
            exact = exact_odds(self.game, state).get(Result.WIN, 0.0)
            assert simulator.play(1, range(_BATTLES)).wins / _BATTLES == pytest.approx(exact, abs=0.1)
        else:
            assert simulator.play(1, range(5)).battles == 5

    def test_only_known_seats_are_asked(self, scenario: str) -> None:
        state, table = self._first_state(scenario), _Listening(Random(1))
        for _ in range(0 if self.game.scene else 5):
            known = [seat.id for seat in self.game.seats(state)]
            state = state if self.game.outcome(state) else self.game.turn(table, state)
            assert table.asked <= {*known, REFEREE}, f"A question's seat must be one of {known}."
            table.asked.clear()

    def test_the_defaults_keep_its_campaign_going(self) -> None:
        assert list(self._campaign_states({}, _CAMPAIGN_GAMES))

    def _campaign_states(self, rules: dict[str, Value], games: int) -> Iterator[Any]:
        """Take every default for so many games. Gives each state of the campaign, and each game's first."""
        if (campaign := self.game.campaign) is None:
            pytest.skip("it has no campaign")
        play, played = Play(campaign, campaign.begin("Trial", self.game.checked_rules(rules))), 0
        for _ in range(50 * _CAMPAIGN_GAMES):
            _check_storable(play.state, type(play.state).__name__)
            play.reopen()
            assert all(play.match.view(seat) for seat in _everyone(play))
            yield play.state
            if played == games:
                return
            if sent := campaign.launched(play.state):
                yield sent.state
                game = Play(self.game, sent.state, everyone=Player(PlayerKind.BOT, bot="plain"), seed=played)
                assert game.outcome
                play.receive(game.state, game.outcome)
                played += 1
            else:
                play.answer()
        pytest.fail("Taking every default must launch the next game.")

    def _numbers(self) -> type[Numbers]:
        return self.game.numbers or pytest.skip("it has no numbers")

    def _random_variant(self, random: Random) -> dict[str, Value]:
        return {VARIANT: Variant(self.game.id, "Trial", rules=random_rules(self.game, random)).text}

    def _random_start(self, random: Random) -> tuple[Any, Numbers]:
        """Some scenario under some variant. A scenario may refuse one, as when a unit is over its budget."""
        for _ in range(_DRAWS):
            setup = random.choice(list(self.game.scenarios.values()))
            rules = {**setup.rules, **self._random_variant(random)}
            with suppress(BadInput):
                state = self.game.first_state(replace(setup, rules=rules), EMPTY_SHELF)
                return state, self._numbers().read(self.game.checked_rules(rules))
        pytest.fail("Its scenarios refuse nearly all numbers. Narrow the ranges.")

    @pytest.mark.parametrize("seed", range(3))
    def test_under_random_numbers_a_game_ends_verifies_and_keeps_them(self, seed: int) -> None:
        self._numbers()
        state, numbers = self._random_start(Random(seed))
        play = Play(self.game, state, everyone=_RANDOM, seed=seed)
        assert play.outcome
        assert {event.ruling for event in play.events()} <= {"", *(r.id for r in self.game.rulings)}
        seeds = play.match.head.seeds
        for roll in (event.roll for event in play.events() if event.roll):
            assert roll.seed is not None
            assert seeds[roll.seed].faces(roll.identity, roll.pool) == roll.faces
            assert roll.pool.read(roll.faces).total == roll.total
        assert Play(self.game, state, everyone=_RANDOM, seed=seed).events() == play.events(), _NOT_REPEATABLE
        play.reopen()
        for held in (state, play.state, *map(play.sight, _everyone(play))):
            assert self.game.numbers_in(held) == numbers, _NOT_KEPT

    def test_its_campaign_keeps_its_numbers_and_hands_them_to_each_game(self) -> None:
        kind, rules = self._numbers(), self._random_variant(Random(1))
        numbers = kind.read(self.game.checked_rules(rules))
        for state in self._campaign_states(rules, 2):
            assert self.game.numbers_in(state) == numbers, _NOT_KEPT

    def test_its_numbers_and_rulings_name_only_each_other(self) -> None:
        cited = {number.ruling for number in self._numbers().declared().values()}
        assert cited <= {"", *(ruling.id for ruling in self.game.rulings)}
        unknown = [found for ruling in self.game.rulings for found in re.findall(r"\{[\w-]+\}", ruling.text)]
        assert not unknown, "A ruling names a number as players type it, such as {hit-far}."

    def test_its_own_variants_can_be_played(self) -> None:
        self._numbers()
        setup = next(iter(self.game.scenarios.values()))
        for text in self.game.variants.values():
            state = self.game.first_state(replace(setup, rules={**setup.rules, VARIANT: text}), EMPTY_SHELF)
            numbers = self.game.numbers_in(state)
            assert numbers and numbers.variant == text, _NOT_KEPT

    def test_every_roster_unit_has_its_record_sheet(self) -> None:
        for unit in self.game.roster() if Feature.RECORD_SHEETS in self.game.features else ():
            assert self.game.record_sheet(Entrant(unit.name), EMPTY_SHELF).card.title

    def test_its_art_is_plain_svg(self) -> None:
        for svg in self.game.art.values():
            assert ElementTree.fromstring(svg).get("viewBox")
            assert not any(word in svg for word in ("<script", "<style", "style=", "href", "<image"))


class _Listening(SamplingTable):
    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self.asked: set[str] = set()

    def ask(self, question: Question[T]) -> T:
        self.asked.add(question.seat)
        return super().ask(question)


def _check_storable(value: Any, path: str) -> None:
    assert not isinstance(value, list | set), f"{path} is a {type(value).__name__}. Make it a tuple."
    if isinstance(value, tuple):
        for place, item in enumerate(value):
            _check_storable(item, f"{path}[{place}]")
    elif is_dataclass(value) and not isinstance(value, History):
        for field in fields(value):
            _check_storable(getattr(value, field.name), f"{path}.{field.name}")


def _answer_at_random(play: Play[Any], random: Random, prompt: Prompt | None = None) -> None:
    prompt = prompt or random.choice([prompt for prompt in play.prompts() if prompt.given is None])
    for _ in range(20):
        guess = RandomBot().decide(None, prompt, random)
        with suppress(BadInput):
            play.match.answer(prompt.seat, prompt.id, guess.option, guess.values)
            return
    if prompt.awaited:
        play.match.answer(prompt.seat, prompt.id)


def _seen(play: Play[Any], seat: str) -> tuple[object, ...]:
    return play.match.view(seat), play.match.prompts(seat), play.events(seat), play.match.sight(seat)


def _everyone(play: Play[Any]) -> list[str]:
    return [SPECTATOR, *(seat.id for seat in play.match.seats)]
