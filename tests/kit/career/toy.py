"""The smallest career: win 5 coins in three bouts."""

from dataclasses import dataclass, replace

from dicehall.kit import Card, Game, Option, Result, Seat, launch
from dicehall.kit.actions import plain
from dicehall.kit.career import Career, Ending, Offer, Progress, Purchase, logged, with_progress
from tests.engine.toy import Duel, Duellist, Toy
from tests.kit.campaign.toy import Pupil, School, ToyCampaign


@dataclass(frozen=True)
class Season(School):
    career: Progress | None = None


def train(table, school):
    return school.with_members(replace(school.members[0], dice=school.members[0].dice + 1))


class ToyCareer(Career, ToyCampaign):
    state_type, kind, pitch = Season, "Season", "Win five coins."

    def enlist(self, state):
        return replace(state.with_members(Pupil("ann", "Ann", 1)), career=Progress(purse=1))

    def goal(self, state):
        return self.pitch

    def deal(self, table, state):
        return Offer("equal", "An equal", "", "1 coin", 1), Offer("master", "A master", "", "4 coins", 4)

    def send(self, state, offer, values):
        ours = Duellist("ann", "Ann", "first", state.members[0].dice)
        return launch(state, offer.title, Duel((ours, Duellist("rival", "Rival", "second", offer.worth))))

    def reckon(self, table, state, offer, returned):
        kept, pay = state.career, offer.worth * (returned.result is Result.WIN)
        state = with_progress(state, period=kept.period + 1, purse=kept.purse + pay)
        return logged(table, state, f"Bout {kept.period + 1}", f"Ann earns {pay}.")

    def purchases(self, state):
        yield Purchase(1, plain(Option("train", "Train"), train))

    def ending(self, state):
        if state.career.purse >= 5:
            return Ending(True, "Rich", "Ann retires.")
        return Ending(False, "Poor", "Ann sweeps floors.") if state.career.period == 3 else None

    def standing(self, state):
        return Card("season", "The season")

    def money(self, amount):
        return f"{amount} coin"

    def sensible(self, state, prompt):
        return None


class ToyGame(Toy, Game):
    exact_odds, turn_limit = True, None
    campaign = ToyCareer()

    def start(self, setup, house_rules, options, shelf):
        return Duel()

    def seats(self, state):
        return tuple(Seat(one.seat, one.name, side) for side, one in enumerate(state.duellists))
