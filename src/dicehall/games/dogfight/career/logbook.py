"""The flight's logbook: paragraphs made from what happened, in words that a tour uses once."""

from collections import Counter
from collections.abc import Sequence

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
    seen = Counter[str]()
    for foe in returned.foes:
        seen[foe.model] += not foe.pilot
        _write_foe(
            pen, foe, "the other" if seen[foe.model] == 2 else "another" if seen[foe.model] > 2 else "the"
        )
    for report in returned.reports:
        _write_pilot(pen, squadron.member(report.member), report, len(returned.foes) > 1)
    if offer.job not in tour(squadron).flown:
        pen.add((job.won if returned.accomplished else job.lost).format(place=offer.place))
    else:
        pen.write("won" if returned.accomplished else "lost")


def _formation(foes: Sequence[Foe]) -> str:
    nameless = Counter(foe.model for foe in foes if not foe.pilot)
    groups = [one(model) if n == 1 else f"{spelled(n)} {model} machines" for model, n in nameless.items()]
    return listed([*(foe.pilot for foe in foes if foe.pilot), *groups])


def _surname(member: Member) -> str:
    last = member.name.split()[-1]
    return last if last.isalpha() and len(last) > 3 else member.name


def _write_foe(pen: Pen, foe: Foe, article: str) -> None:
    victor = _surname(pen.squadron.member(foe.victor)) if foe.victor else ""
    words = {"who": victor, "foe": f"{article} {foe.model}", "ace": foe.pilot}
    if foe.pilot:
        fallen = "ace-killed" if foe.health is Health.DEAD else "ace-down"
        fallen = "ace-taken" if foe.status is Status.SURRENDERED else fallen
        if foe.down or foe.status is Status.ESCAPED:
            pen.write(fallen if foe.down else "ace-fled", **words | {"who": victor or "somebody"})
    elif foe.down:
        pen.write(f"foe-{foe.status.name.lower()}" if victor else "foe-fell", **words)
    elif foe.status is Status.ESCAPED:
        pen.write("foe-escaped", **words)


def _write_pilot(pen: Pen, member: Member, report: MemberReport, crowded: bool) -> None:
    foe = "the enemy"
    if report.foe:
        foe = called(report.foe) if crowded or report.foe.pilot else f"the {report.foe.model}"
    words = {"who": _surname(member), "foe": foe, "machine": member.machine.model}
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
        if member.serving and member.kills - report.kills < aces_at <= member.kills:
            pen.write("now-an-ace", who=_surname(member), kills=spelled(member.kills))
        for medal in (DECORATIONS[id_].name for id_ in member.medals):
            if f"{member.name}: {medal}" in remarks:
                pen.write("medal" if member.serving else "medal-sent-home", who=_surname(member), medal=medal)
        if any(remark.startswith(f"{member.name}: {member.job} (") for remark in remarks):
            pen.write("advanced", who=_surname(member))


def memory(offer: Assignment, report: MemberReport, returned: Returned, when: str) -> str:
    """What an obituary would recall of this day, if anything."""
    downed = [foe for foe in returned.foes if foe.victor == report.member]
    where = f"over {offer.place} in {when}"
    if report.status in (Status.CRASHED, Status.LANDED):
        return f"lived through being shot down {where}"
    if any(foe.pilot for foe in downed) or len(downed) > 1 or (downed and report.last_die):
        nearly = ", with his own machine in ribbons" if report.last_die else ""
        return f"brought down {listed([called(foe) for foe in downed])} {where}{nearly}"
    return ""
