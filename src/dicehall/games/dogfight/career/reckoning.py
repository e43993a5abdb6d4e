"""A tour's first day, and what follows each date: rewards, strain, the ace, the dead, and time passing."""

from dataclasses import replace

from dicehall.engine.display.events import Tone, say
from dicehall.engine.play.table import Table
from dicehall.games.dogfight.campaign.obituary import obituary, one
from dicehall.games.dogfight.campaign.state import Foe, Member, MemberReport, Returned, Squadron, Standing
from dicehall.games.dogfight.career import ace, logbook, pilots
from dicehall.games.dogfight.career.logbook import Pen
from dicehall.games.dogfight.career.pilots import tour
from dicehall.games.dogfight.career.state import Assignment
from dicehall.games.dogfight.career.tables import ACE, CALENDAR, FIGURES, month
from dicehall.games.dogfight.state import Health, Status
from dicehall.kit.career import Kill, Obituary, mourned, with_progress
from dicehall.kit.career.variety import drawn
from dicehall.text import counted, listed, spelled

_LUCKS = range(60)
_RECALLING = ("He", "Later he", "The mess still tells how he")


def formed(table: Table, squadron: Squadron) -> Squadron:
    """The flight on its first day: a veteran, his juniors, and their enemy."""
    squadron = ace.next_ace(with_progress(squadron, luck=drawn(table, _LUCKS, "Postings")))
    for place in range(FIGURES.flight):
        squadron = pilots.joined(squadron, pilots.stock_pilot(squadron, veteran=not place))
    pen, rival, (leader, *juniors) = Pen(squadron), ace.current(squadron), squadron.members
    others = listed([member.name for member in juniors])
    pen.write("formed", flight=squadron.name, who=leader.titled, others=others, machine=leader.machine.model)
    if leader.kills:
        score = "a victory" if leader.kills == 1 else f"{spelled(leader.kills)} victories"
        pen.add(f"The leader came with {score} to his name.")
    pen.write("first-word", ace=rival.name, colours=rival.colours, victories=rival.victories)
    return pen.logged(table)


def reckon(table: Table, squadron: Squadron, offer: Assignment, returned: Returned | None) -> Squadron:
    if returned is None:
        pen = Pen(
            with_progress(squadron, postings=tuple(replace(p, strain=0) for p in tour(squadron).postings))
        )
        pen.write("rest" if pilots.present(squadron) else "nobody")
        return _next_date(table, with_progress(pen.logged(table), owes_wreath=False), ())
    squadron = _written_up(table, squadron, offer, returned)
    for report in returned.reports:
        squadron = _cared_for(table, squadron, offer, returned, report)
    return _next_date(table, _paid(table, squadron, offer, returned), returned.reports)


def is_over(squadron: Squadron) -> bool:
    kept = tour(squadron)
    broken = pilots.losses(squadron) >= FIGURES.most_losses or kept.dismissals >= FIGURES.most_dismissals
    return broken or kept.laurels >= kept.goal or kept.period >= len(CALENDAR)


def _written_up(table: Table, squadron: Squadron, offer: Assignment, returned: Returned) -> Squadron:
    before, when = ace.current(squadron), month(tour(squadron).period).name
    pen = Pen(ace.with_ace(squadron, ace.after_mission(squadron, offer, returned)))
    logbook.write_up(pen, offer, returned)
    logbook.write_honours(pen, returned)
    pen.note_temper(before)
    lost = any(not squadron.member(report.member).serving for report in returned.reports)
    squadron = pen.logged(table, Tone.GRAVE if lost else Tone.GOOD if returned.accomplished else Tone.STORY)
    kills = (
        Kill(when, squadron.member(foe.victor).name, _marked(foe), foe.art)
        for foe in returned.foes
        if foe.victor
    )
    kept, killed = tour(squadron), any(foe.health is Health.DEAD for foe in returned.foes)
    return with_progress(
        squadron, kills=(*kept.kills, *kills), flown=(*kept.flown, offer.job), owes_wreath=killed
    )


def _marked(foe: Foe) -> str:
    return f"{foe.model} of {foe.pilot}" if foe.pilot else foe.model


def _cared_for(
    table: Table, squadron: Squadron, offer: Assignment, returned: Returned, report: MemberReport
) -> Squadron:
    member, kept = squadron.member(report.member), tour(squadron)
    posting, when = pilots.posting(squadron, member), month(kept.period).name
    if member.standing is Standing.KILLED:
        text = obituary(squadron, member, report, f"{offer.title}, {when}", _life(squadron, member))
        return mourned(table, squadron, Obituary(member.titled, when, text))
    if member.standing is Standing.DISGRACED:
        return with_progress(squadron, dismissals=kept.dismissals + 1)
    down = report.status.is_down
    memories = (*posting.memories, *filter(None, [logbook.memory(offer, report, returned, when)]))
    squadron = pilots.posted(squadron, replace(posting, strain=posting.strain + 1 + down, memories=memories))
    if report.status is Status.CRASHED or report.captured:
        member = pilots.in_aircraft(squadron, member, pilots.depot_type(squadron))
    if report.captured and ace.temper(ace.current(squadron)) is ace.Temper.RESPECTFUL:
        member = replace(member, standing=Standing.SERVING)
        pen = Pen(pilots.sent_away(squadron, member, 1 + FIGURES.walking_home, "making his way home"))
        pen.write("let-go", who=member.name, ace=ace.current(squadron).name)
        squadron = pen.logged(table, Tone.GOOD)
    elif member.health is not Health.FIT:
        dates = FIGURES.wounded if member.health is Health.WOUNDED else FIGURES.badly_wounded
        squadron = pilots.sent_away(squadron, member, 1 + dates, "in hospital")
    return squadron.with_members(member)


def _life(squadron: Squadron, member: Member) -> list[str]:
    kept, posting = tour(squadron), pilots.posting(squadron, member)
    since = "from its first day" if not posting.joined else f"since {month(posting.joined).name}"
    life = [f"He had been with {squadron.name} {since}."]
    memories = posting.memories[-len(_RECALLING) :]
    first = next((kill for kill in kept.kills if kill.by == member.name), None)
    if first and not any(first.when in memory for memory in memories):
        life.append(f"His first mark on its board, in {first.when}, was {one(first.what)}.")
    return life + [f"{lead} {memory}." for lead, memory in zip(_RECALLING, memories, strict=False)]


def _paid(table: Table, squadron: Squadron, offer: Assignment, returned: Returned) -> Squadron:
    kept, won = tour(squadron), returned.accomplished
    shamed = sum(squadron.member(r.member).standing is Standing.DISGRACED for r in returned.reports)
    laurels = max(kept.laurels + offer.worth * won - FIGURES.disgrace * shamed, 0)
    purse = kept.purse + offer.favours * won
    text = "Wing is satisfied." if won else "A failure earns nothing."
    text += f" The disgrace costs {counted(FIGURES.disgrace * shamed, 'laurel')}." if shamed else ""
    table.tell(
        say(f"{text} Laurels: {laurels} of {kept.goal}. Favours: {purse}.", Tone.GOOD if won else Tone.PLAIN)
    )
    return with_progress(squadron, laurels=laurels, purse=purse)


def _next_date(table: Table, squadron: Squadron, flew: tuple[MemberReport, ...]) -> Squadron:
    """The calendar stops on the date that decides the tour."""
    if is_over(squadron):
        return squadron
    kept, rival, dice = tour(squadron), ace.current(squadron), ace.dice(squadron)
    if ace.is_about(squadron) and not rival.fate:
        squadron = ace.with_ace(squadron, replace(rival, victories=rival.victories + ACE.each_date))
    squadron = with_progress(squadron, period=kept.period + 1, purse=kept.purse + FIGURES.allowance)
    if is_over(squadron):
        return squadron
    pen = Pen(_mended(squadron, {report.member for report in flew}))
    if rival.fate:
        pen.squadron = ace.next_ace(pen.squadron)
        pupil = ace.current(pen.squadron)
        pen.write("pupil", ace=pupil.name, colours=pupil.colours, master=rival.name)
    elif rival.back == kept.period + 1:
        pen.write("ace-back", ace=rival.name)
    elif ace.dice(squadron) > dice:
        pen.write("ace-better", ace=rival.name, victories=ace.current(squadron).victories)
    while len(pen.squadron.serving) < FIGURES.flight:
        member = pilots.stock_pilot(pen.squadron, veteran=False)
        pen.squadron = pilots.joined(pen.squadron, member, FIGURES.on_the_way)
        pen.write("replacement", who=member.name)
        pen.introduce(member)
    return pen.logged(table)


def _mended(squadron: Squadron, flew: set[str]) -> Squadron:
    """Wounds heal when the hospital is done, and a machine is mended on a date that it does not fly."""
    for member in squadron.serving:
        healed = pilots.posting(squadron, member).back <= tour(squadron).period
        machine = replace(member.machine, damaged=member.machine.damaged and member.id in flew)
        squadron = squadron.with_members(
            replace(member, machine=machine, health=Health.FIT if healed else member.health)
        )
    return squadron
