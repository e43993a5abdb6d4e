"""The flight's logbook: paragraphs made from what happened, in words that a tour uses once."""

from collections import Counter
from collections.abc import Iterator, Sequence

from dicehall.engine.display.events import Tone
from dicehall.engine.play.table import Table
from dicehall.games.dogfight.campaign.medals import DECORATIONS
from dicehall.games.dogfight.campaign.members import sheet_of
from dicehall.games.dogfight.campaign.obituary import called, one
from dicehall.games.dogfight.campaign.state import Foe, Member, MemberReport, Returned, Squadron, Standing
from dicehall.games.dogfight.career import ace
from dicehall.games.dogfight.career.pilots import nation_of, tour
from dicehall.games.dogfight.career.state import Ace, Assignment
from dicehall.games.dogfight.career.tables import JOBS, PEOPLE, month
from dicehall.games.dogfight.state import Health, Status
from dicehall.kit.career import logged, with_progress
from dicehall.kit.career.variety import Wordings
from dicehall.kit.resources import facts
from dicehall.text import listed, spelled

PROSE = facts(__name__, "career/logbook.toml")


class Pen:
    """Gathers the sentences of one entry. Its `squadron` remembers the wordings that have been used."""

    def __init__(self, squadron: Squadron) -> None:
        self.squadron = squadron
        self._sentences: list[str] = []

    def add(self, sentence: str) -> None:
        if sentence:
            self._sentences.append(sentence[0].upper() + sentence[1:])

    def write(self, key: str, **words: object) -> None:
        """A wording not yet used. After the last, the bare fact is put down if the reader needs it."""
        kept = tour(self.squadron)
        wordings = Wordings(kept.worded)
        self.add(wordings.fresh(PROSE["lines"][key], PROSE["bare"].get(key, ""), luck=kept.luck, **words))
        self.squadron = with_progress(self.squadron, worded=wordings.used)

    def introduce(self, member: Member) -> None:
        self.add(sheet_of(member).note("Tale"))

    def note_temper(self, before: Ace) -> None:
        now = ace.current(self.squadron)
        if ace.temper(now) is not ace.temper(before) and not now.fate:
            self.write(ace.temper(now), ace=now.name)

    @property
    def place_of_leave(self) -> str:
        towns, kept = PEOPLE["leave"][nation_of(self.squadron)], tour(self.squadron)
        return str(towns[(kept.luck + kept.period) % len(towns)])

    def logged(self, table: Table, tone: Tone = Tone.STORY) -> Squadron:
        if not self._sentences:
            return self.squadron
        when = month(tour(self.squadron).period).name
        return logged(table, self.squadron, when, " ".join(self._sentences), tone)


def write_up(pen: Pen, offer: Assignment, returned: Returned) -> None:
    """A mission: who met whom, what became of each, and whether the job was done."""
    squadron, job = pen.squadron, JOBS[offer.job]
    pen.add(month(tour(squadron).period).weather)
    if returned.reports and returned.foes:
        who = listed([squadron.member(report.member).name for report in returned.reports])
        kind = "met-ace" if job.tier == "ace" else f"met-{job.kind}"
        pen.write(kind, who=who, foes=_formation(returned.foes), place=offer.place)
    for foe, words in singled_out(returned.foes):
        _write_foe(pen, foe, words)
    for report in returned.reports:
        _write_pilot(pen, squadron.member(report.member), report, len(returned.foes) > 1)
    if offer.job not in tour(squadron).flown:
        rival = _surname(ace.current(squadron).name)
        pen.add((job.won if returned.accomplished else job.lost).format(place=offer.place, ace=rival))
    else:
        pen.write("won" if returned.accomplished else "lost")


def _formation(foes: Sequence[Foe]) -> str:
    nameless = Counter(foe.model for foe in foes if not foe.pilot)
    groups = [one(model) if n == 1 else f"{spelled(n)} {model} machines" for model, n in nameless.items()]
    return listed([*(foe.pilot for foe in foes if foe.pilot), *groups])


def singled_out(foes: Sequence[Foe]) -> Iterator[tuple[Foe, str]]:
    """Each that left the fight, as `the Pup` if it was the only one, or `one Pup` and then `the other`."""
    of_type, told = Counter(foe.model for foe in foes if not foe.pilot), Counter[str]()
    for foe in (foe for foe in foes if foe.status is not Status.FLYING):
        told[foe.model] += not foe.pilot
        count, place = of_type[foe.model], told[foe.model]
        if place < count:
            which = "one" if place == 1 else "another"
        else:
            which = {1: "the", 2: "the other"}.get(count, "the last")
        yield foe, f"{which} {foe.model}"


def _surname(name: str) -> str:
    last = name.split()[-1]
    return last if last.replace("-", "").isalpha() and len(last) > 3 else name


def _write_foe(pen: Pen, foe: Foe, which: str) -> None:
    victor = _surname(pen.squadron.member(foe.victor).name) if foe.victor else ""
    words = {"who": victor, "foe": which, "ace": foe.pilot and _surname(foe.pilot)}
    if foe.pilot:
        fallen = "ace-killed" if foe.health is Health.DEAD else "ace-down"
        fallen = "ace-taken" if foe.status is Status.SURRENDERED else fallen
        pen.write(fallen if foe.down else "ace-fled", **words | {"who": victor or "an unknown gunner"})
    elif foe.down:
        pen.write(f"foe-{foe.status.name.lower()}" if victor else "foe-fell", **words)
    else:
        pen.write("foe-escaped", **words)


def _write_pilot(pen: Pen, member: Member, report: MemberReport, crowded: bool) -> None:
    foe = "the enemy"
    if report.foe and report.foe.pilot:
        foe = _surname(report.foe.pilot)
    elif report.foe:
        foe = called(report.foe) if crowded else f"the {report.foe.model}"
    words = {"who": _surname(member.name), "foe": foe, "machine": member.machine.model}
    if member.standing is Standing.KILLED:
        pen.write("killed", **words)
        return
    if report.captured:
        pen.write("captured", **words)
    elif report.status in (Status.CRASHED, Status.LANDED):
        pen.write(report.status.name.lower(), **words)
    elif report.damaged or report.last_die:
        pen.write("close", **words)
    elif report.jammed or report.status is Status.ESCAPED:
        pen.write("jammed" if report.jammed else "escaped", **words)
    if report.health is not Health.FIT and not report.captured:
        pen.write(report.health.name.lower().replace("_", "-"), **words)
    if member.standing is Standing.DISGRACED or report.breaches:
        pen.write("disgraced" if member.standing is Standing.DISGRACED else "breach", **words)


def write_honours(pen: Pen, returned: Returned) -> None:
    """What the debrief has just awarded, as its line of the squadron log has it."""
    remarks, aces_at = pen.squadron.log[-1].remarks, pen.squadron.house_rules.ace_kills
    for report in returned.reports:
        member = pen.squadron.member(report.member)
        who = _surname(member.name)
        if member.serving and member.kills - report.kills < aces_at <= member.kills:
            pen.write("now-an-ace", who=who, kills=spelled(member.kills))
        held = (DECORATIONS[id_].name for id_ in member.medals)
        if new := [f"the {medal}" for medal in held if f"{member.name}: {medal}" in remarks]:
            pen.write("medal" if member.serving else "medal-sent-home", who=who, medals=listed(new))
        if any(remark.startswith(f"{member.name}: {member.job} (") for remark in remarks):
            pen.write("advanced", who=who)


def memory(offer: Assignment, report: MemberReport, returned: Returned, when: str) -> str:
    """What an obituary would recall of this day, if anything. It follows the word "he"."""
    downed = [foe for foe in returned.foes if foe.victor == report.member]
    where = f"over {offer.place} in {when}"
    if report.status in (Status.CRASHED, Status.LANDED):
        return f"lived through being shot down {where}"
    if any(foe.pilot for foe in downed) or len(downed) > 1 or (downed and report.last_die):
        nearly = ", with his own machine in ribbons" if report.last_die else ""
        return f"brought down {_formation(downed)} {where}{nearly}"
    return ""
