"""After a battle: who came home, in what, and what they have earned."""

from collections.abc import Callable
from dataclasses import replace

from dicehall.engine.dice.pools import Actor
from dicehall.engine.display.events import Tone, say
from dicehall.engine.forms.fields import Values
from dicehall.engine.forms.prompts import Option, Question, menu, yes_no
from dicehall.engine.play.rules import Launch, Outcome, Result
from dicehall.engine.play.seats import PLAYERS, REFEREE
from dicehall.engine.play.table import Table
from dicehall.games.risus_mechs.campaign.state import (
    MAX_MECHS,
    Bay,
    Company,
    Member,
    PlayedBattle,
    Posting,
    Returned,
    Service,
)
from dicehall.games.risus_mechs.display.words import some_dice
from dicehall.games.risus_mechs.mech import MOST_CLICHES, Mech, MechCliche, Rank
from dicehall.games.risus_mechs.numbers import HouseRules
from dicehall.games.risus_mechs.referee import CLICHE_NAME, with_new_cliche
from dicehall.games.risus_mechs.rules import wrecks
from dicehall.games.risus_mechs.rules.charts import Fate, Status
from dicehall.games.risus_mechs.state import Battle, Claim, Unit
from dicehall.kit.risus.rules import advancement_roll, all_even
from dicehall.text import counted, listed, spelled

_RESULTS = {Result.WIN: "a victory", Result.LOSS: "a defeat", Result.DRAW: "a draw"}
_CASUALTIES = {Fate.DEAD: (Service.DEAD, "killed"), Fate.CAPTURED: (Service.CAPTURED, "captured")}


def report(company: Company, sent: Launch[Battle], ended: Battle, outcome: Outcome) -> Returned:
    """A battle that the referee cut short has had no salvage yet, so its winner takes that here."""
    if outcome.result is not Result.DRAW:
        victor = int(outcome.result is Result.LOSS)
        ended = replace(ended, units=tuple(wrecks.taken(u, victor) if u.downed else u for u in ended.units))
    return Returned(sent.title, ended, outcome.result)


def debrief(table: Table, company: Company, returned: Returned) -> tuple[Company, PlayedBattle]:
    title, battle, result = returned.title, returned.battle, returned.result
    table.tell(say(f"Debrief: {title} was {_RESULTS[result]}.", Tone.STORY))
    units = {unit.id: unit for unit in battle.units if unit.side == 0}
    # A unit that the referee took out of the battle comes home as it left.
    fought = [(posting, units[posting.unit]) for posting in company.postings if posting.unit in units]
    for posting, unit in fought:
        company = _bring_home(table, company, posting, unit)
        company = _pilot_returns(table, company, posting, unit, result)
    if returned.prizes and not returned.keeps_wrecks:
        wrecks_left = listed([prize.name for prize in returned.prizes])
        table.tell(say(f"Under the contract, the employer takes {wrecks_left}.", Tone.QUIET))
    company, salvaged = _take_in(table, company, returned.prizes if returned.keeps_wrecks else [])
    if prisoners := [u.pilot_name for u in battle.units if u.side == 1 and u.fate is Fate.CAPTURED]:
        table.tell(say(f"Taken prisoner: {listed(prisoners)}.", Tone.GOOD))
    for member in (company.member(posting.member) for posting, _ in fought):
        if member.serving:
            table.tell(say(f"Next for {member.name}: {prospects(company, member)}.", Tone.QUIET))
    lost = tuple(unit.name for _, unit in fought if _lost(unit))
    casualties = tuple(f"{u.pilot_name} {_CASUALTIES[u.fate][1]}" for _, u in fought if u.fate in _CASUALTIES)
    return company, PlayedBattle(title, result, lost, salvaged, casualties)


def _lost(unit: Unit) -> bool:
    return unit.status is Status.DESTROYED or unit.claim is Claim.THE_ENEMY


def _disabled(unit: Unit) -> bool:
    return unit.status in (Status.FALLEN, Status.SHUT_DOWN)


def _bring_home(table: Table, company: Company, posting: Posting, unit: Unit) -> Company:
    if _lost(unit):
        fate = "was destroyed" if unit.status is Status.DESTROYED else "was taken by the enemy"
        table.tell(say(f"{unit.name} {fate}.", Tone.GRAVE, "salvage"))
        return company.without_bay(posting.bay)
    bay = replace(company.bay(posting.bay), mech=unit.mech, disabled=_disabled(unit))
    worn = [company.rules.rating(unit.mech, c.name) for c in unit.mech.cliches if c.dice < c.full]
    state = (
        "is towed home, disabled"
        if bay.disabled
        else f"is back with {listed(worn)}"
        if worn
        else "is unscathed"
    )
    table.tell(say(f"{bay.name} {state}.", Tone.PLAIN, "repairs"))
    return company.with_bay(bay)


def _pilot_returns(table: Table, company: Company, posting: Posting, unit: Unit, result: Result) -> Company:
    before, rules = company.member(posting.member), company.rules
    member = replace(before, battles=before.battles + 1, wins=before.wins + (result is Result.WIN))
    if unit.fate in _CASUALTIES:
        service, word = _CASUALTIES[unit.fate]
        table.tell(say(f"{member.name} was {word}.", Tone.GRAVE))
        return replace(
            company.with_members(replace(member, service=service, bay="")), vacancies=company.vacancies + 1
        )
    if not before.battles and 0 < unit.ejected_on <= rules.early_eject_turn:
        turn = spelled(unit.ejected_on)
        text = f"{member.name} ejected on turn {turn} of a first battle, so it counts as no adventure."
        table.tell(say(text, Tone.WARNING, "ranks"))
        return company.with_members(member)
    member = _promoted(table, replace(member, adventures=member.adventures + 1), rules)
    company = company.with_members(member)
    return (
        company
        if _lost(unit)
        else company.with_bay(_advanced(table, company.bay(posting.bay), unit.tested, rules))
    )


def _promoted(table: Table, member: Member, rules: HouseRules) -> Member:
    survived = f"{member.name} has survived {counted(member.adventures, 'adventure')}"
    blooded = member.rank is Rank.GREEN and member.adventures >= rules.rookie_adventures
    rank = Rank.ROOKIE if blooded else member.rank
    if rank is Rank.ROOKIE and member.adventures >= rules.veteran_adventures:
        question = yes_no(
            REFEREE, "veteran", f"{survived}. Promote to Veteran?", default=True, unit=member.id
        )
        rank = Rank.VETERAN if table.ask(question) else rank
    if rank is member.rank:
        table.tell(say(f"{survived}."))
    else:
        table.tell(say(f"{survived}, and is now {rules.rank_label(rank)}.", Tone.GOOD, "ranks"))
    return replace(member, rank=rank)


def _advanced(table: Table, bay: Bay, tested: tuple[str, ...], rules: HouseRules) -> Bay:
    """Each cliché that was tested rolls its full dice, and earns dice if all are even."""
    mech = bay.mech
    for cliche in bay.mech.cliches:
        # A die earned at the limit can only start a new cliché, and that takes a referee.
        if cliche.name not in tested or (cliche.full >= rules.best_rating and not table.is_person(REFEREE)):
            continue
        roll = advancement_roll(
            Actor(bay.id, bay.name, PLAYERS), cliche.name, cliche.full, rules.sides(mech.weight, cliche.name)
        )
        evens = table.total(roll)
        text = f"{bay.name} rolls to advance {cliche.name}: {evens} of {cliche.full} even"
        if not all_even(evens, cliche.full):
            table.tell(say(f"{text}.", Tone.QUIET, "advancement"))
            continue
        table.tell(say(f"{text}. It earns {some_dice(rules.advance_dice)}!", Tone.GOOD, "advancement"))
        before, mech = mech, table.ask(_spend_the_die(bay, mech, cliche, rules))
        for gained in (each for each in mech.cliches if each not in before.cliches):
            table.tell(
                say(
                    f"{bay.name} now has {rules.rating(mech.repaired().refuelled(), gained.name)}.", Tone.GOOD
                )
            )
    return replace(bay, mech=mech)


def _spend_the_die(bay: Bay, mech: Mech, cliche: MechCliche, rules: HouseRules) -> Question[Mech]:
    gain, fresh = (
        min(rules.advance_dice, rules.best_rating - cliche.full),
        min(rules.advance_dice, rules.best_rating),
    )
    raised = mech.with_cliche(MechCliche(cliche.name, cliche.dice + gain, cliche.full + gain))
    usual = Option("raise", f"Raise {cliche.name} to {cliche.full + gain}")
    if cliche.full >= rules.best_rating:
        raised, usual = mech, Option("raise", f"Nothing: {cliche.name} is at its limit")
    entries: dict[Option, Callable[[Values], Mech]] = {usual: lambda values: raised}
    if len(mech.cliches) < MOST_CLICHES:
        form = (CLICHE_NAME,)
        option = Option(
            "new", f"Start a new cliché at {fresh} instead", form, "It can be used to attack, and in tasks."
        )
        entries[option] = lambda values: with_new_cliche(mech, values.text("cliche"), fresh)
    where = "Where does it go?" if rules.advance_dice == 1 else "Where do they go?"
    return menu(
        REFEREE,
        "advance",
        f"{bay.name} has earned {some_dice(rules.advance_dice)}. {where}",
        entries,
        unit=bay.id,
    )


def _take_in(table: Table, company: Company, prizes: list[Unit]) -> tuple[Company, tuple[str, ...]]:
    taken = []
    for prize in prizes:
        if len(company.bays) >= MAX_MECHS:
            table.tell(say(f"There is no room for the salvaged {prize.name}, so it is sold.", Tone.QUIET))
            continue
        bay = company.new_bay(prize.mech, _disabled(prize))
        company = company.with_bay(bay)
        taken.append(bay.name)
        table.tell(say(f"{bay.name} is salvaged, and joins the reserve.", Tone.GOOD, "salvage"))
    return company, tuple(taken)


def next_rank(member: Member, rules: HouseRules) -> str:
    if member.rank is Rank.GREEN:
        to_go = rules.rookie_adventures - member.adventures
        return f"Rookie after surviving {f'{to_go} adventures' if to_go > 1 else 'an adventure'}"
    if member.rank is not Rank.ROOKIE:
        return "Elite, if the referee ever grants it" if member.rank is Rank.VETERAN else "no higher rank"
    to_go = rules.veteran_adventures - member.adventures
    return (
        f"Veteran after {counted(to_go, 'more adventure')}" if to_go > 0 else "Veteran, if the referee agrees"
    )


def prospects(company: Company, member: Member) -> str:
    """The next rank, and the cliché that is likeliest to advance."""
    rules, rank = company.rules, next_rank(member, company.rules)
    if not member.bay:
        return rank
    mech = company.bay(member.bay).mech
    chances = {
        cliche.name: _even_chance(rules.sides(mech.weight, cliche.name)) ** cliche.full
        for cliche in mech.cliches
        if cliche.full < rules.best_rating
    }
    if not chances:
        return rank
    nearest, gain = max(chances, key=chances.__getitem__), some_dice(rules.advance_dice)
    return f"{rank}; {nearest} gains {gain} 1 time in {round(1 / chances[nearest])} when it is tested"


def _even_chance(sides: int) -> float:
    return sides // 2 / sides
