"""A battle in words, with the cues that act it out. `volleys.py` has the shooting."""

from collections.abc import Iterator
from dataclasses import replace

from dicehall.engine.display.cues import Cue, CueKind, Effect
from dicehall.engine.display.events import Line, Telling, Tone, say
from dicehall.games.tnt_mecha.display.volleys import volley_line
from dicehall.games.tnt_mecha.display.wording import (
    distance_words,
    move_words,
    saving_words,
    sentence,
    weapon_list,
)
from dicehall.games.tnt_mecha.rules import turn
from dicehall.games.tnt_mecha.rules.facts import (
    Drained,
    Exchange,
    Fired,
    GaveWay,
    Lull,
    Movement,
    Stalled,
    Struck,
    Volley,
)
from dicehall.games.tnt_mecha.state import Battle, Gait, Status, Unit
from dicehall.text import listed

_CONSTITUTION = "Constitution"


def opening(battle: Battle) -> Iterator[Line]:
    first, second = (listed([mech.name for mech in battle.mechs(side)]) for side in (0, 1))
    gap = battle.mechs(0)[0].band(battle.mechs(1)[0])
    yield say(f"{first} against {second}, {distance_words(gap, 'apart')}.", ruling="range-bands")
    if battle.post(0):
        yield say("A side that loses its post loses. 'Mechs reload at their own.", ruling="command-posts")
        if drain := battle.house_rules.post_drain:
            text = f"A post loses {drain} each turn that none of its 'Mechs is half-way to the enemy's."
            yield say(text, ruling="hanging-back")


def narrate(fact: Movement | Fired | Exchange | Lull, telling: Telling) -> Iterator[Line]:
    match fact:
        case Movement():
            yield from _movement(fact, telling)
        case Fired():
            yield volley_line(fact, telling)
        case Exchange():
            yield from _aftermath(fact)
        case Lull():
            yield say(_lull(fact), Tone.IDLE, "standing-orders")


# Movement


def _movement(fact: Movement, telling: Telling) -> Iterator[Line]:
    """Those who stand are worth a line only if somebody else tries to move."""
    mechs = fact.before.mechs()
    trying = [mech for mech in mechs if telling.all(mech.id, turn.SPEED)]
    if trying and (still := [mech for mech in mechs if mech not in trying]):
        text = f"{listed([mech.name for mech in still])} {'stand' if still[1:] else 'stands'} still."
        yield say(text, Tone.QUIET).acted(*(Cue(CueKind.ORDER, mech.id, words="Stand") for mech in still))
    for mech in trying:
        yield _move(fact, mech, telling)
        if not fact.after.unit(mech.id).fighting:
            gone = Cue(CueKind.OUT, mech.id, mech.name, words="leaves the field", effect=Effect.AWAY)
            yield say(f"{mech.name} has left the field.", Tone.GRAVE, "leaving", mech.side).acted(gone)


def _move(fact: Movement, mech: Unit, telling: Telling) -> Line:
    rolled, order = telling.last(mech.id, turn.SPEED), fact.orders[mech.id]
    house_rules, wish = fact.before.house_rules, move_words(fact.before, mech, order)
    needs = turn.speed_target(rolled.pool, house_rules)
    cues = [Cue(CueKind.ORDER, mech.id, target=order.target, words=sentence(wish)), rolled.cue(needs)]
    speed, now = f"rolls {rolled.total}, needing {needs}", fact.after.unit(mech.id)
    tosses = telling.all(mech.id, turn.RIGHT_OF_WAY)
    cues += (toss.cue(house_rules.toss_target) for toss in tosses)
    if now.moved:
        target, away = fact.after.unit(order.target), order.gait is Gait.RETREAT
        verb = "retreats from" if away else "advances on" if target.side != mech.side else "heads for"
        where = distance_words(now.band(target))
        line = say(f"{mech.name} {verb} {target.name} ({speed}), and is now {where}.", ruling="movement")
        effect = Effect.AWAY if away else Effect.TOWARD
        cues.append(Cue(CueKind.MOVE, mech.id, mech.name, target.id, effect=effect, place=now.place))
    elif stopped := next((one for one in fact.all(GaveWay) if one.mech.id == mech.id), None):
        why = "wins the toss" if stopped.tossed else "rolled higher"
        text = f"{mech.name} tries to {wish} ({speed}), but an oncoming enemy {why}."
        line = say(text, Tone.QUIET, "no-passing")
    else:
        line = say(f"{mech.name} fails to {wish} ({speed}).", Tone.QUIET, "movement")
    return line.acted(*cues, working=_speed_working(mech, needs, house_rules.move_target))


def _speed_working(mech: Unit, needs: int, usual: int) -> str:
    terms = [f"Speed {mech.speed}"]
    terms += [f"+ {mech.piloting} piloting"] * bool(mech.piloting)
    terms += [f"− {mech.shock} reeling"] * bool(mech.shock)
    return f"The dice + {' '.join(terms)} must reach {saving_words(needs, usual)}."


# The end of the turn


def _aftermath(fact: Exchange) -> Iterator[Line]:
    struck = {blow.unit.id: blow for blow in fact.all(Struck)}
    drained = {drain.post.id: drain for drain in fact.all(Drained)}
    for was, now in zip(fact.before.units, fact.after.units, strict=True):
        if was.id in struck:
            yield _wound(struck[was.id], _undrained(drained[was.id]) if was.id in drained else now)
        if was.id in drained:
            yield _drain(drained[was.id])
        racks = [new for old, new in zip(was.racks, now.racks, strict=True) if old.spent > new.spent]
        if racks and now.fighting:
            loaded = (Cue(CueKind.GAIN, now.id, now.name, words=rack.kind, amount=1) for rack in racks)
            text = f"{now.name} reloads {weapon_list(racks)}."
            yield say(text, Tone.GOOD, "reloading", now.side).acted(*loaded)


def _undrained(drained: Drained) -> Unit:
    post, lost = drained
    return replace(post, constitution=post.constitution + lost, status=Status.FIGHTING)


def _loss(now: Unit, lost: int) -> Cue:
    return Cue(CueKind.LOSS, now.id, now.name, words=_CONSTITUTION, amount=lost, left=now.constitution)


def _left(unit: Unit) -> str:
    return f"{unit.constitution} of {unit.full_constitution} left"


def _drain(drained: Drained) -> Line:
    post, lost = drained
    text, loss = f"{post.name} loses {lost} Constitution while its side hangs back", _loss(post, lost)
    if post.fighting:
        return say(f"{text}: {_left(post)}.", Tone.QUIET, "hanging-back", post.side).acted(loss)
    fall = Cue(CueKind.OUT, post.id, post.name, words="falls", effect=Effect.FALL)
    return say(f"{text}, and falls.", Tone.GRAVE, "hanging-back", post.side).acted(loss, fall)


def _wound(struck: Struck, now: Unit) -> Line:
    was, damage, lost = struck
    if not lost:
        return say(f"{was.name}'s armour of {was.armor} stops all {damage} damage.", Tone.QUIET, "armour")
    cues = [_loss(now, was.constitution - now.constitution)]
    working = f"{damage} damage − {was.armor} armour = {lost}, from Constitution {was.constitution}."
    if not now.fighting:
        text = f"{was.name} takes {lost} through its armour, and is destroyed."
        line = say(text, Tone.GRAVE, "destruction", now.side)
        cues.append(Cue(CueKind.OUT, now.id, now.name, words="destroyed", effect=Effect.BLAST))
        return line.acted(*cues, working=working)
    text = f"{was.name} loses {lost} Constitution: {_left(now)}."
    if now.shock:
        text += f" It reels: Speed −{now.shock} next turn."
        working += f" That is {100 * lost // now.full_constitution}% of its full Constitution in one turn."
        cues.append(Cue(CueKind.MISHAP, now.id, now.name, words="reeling"))
    line = say(text, Tone.HIT, "speed-penalty" if now.shock else "armour", now.side)
    return line.acted(*cues, working=working)


def _lull(fact: Lull) -> str:
    tried = [mech.name for mech, _ in fact.movement.all(Stalled)]
    parts = [f"{listed(tried)} {'fail' if tried[1:] else 'fails'} to move"] if tried else []
    stopped = {blow.unit.id: blow.damage for blow in fact.exchange.all(Struck)}
    for id_, name in {volley.target.id: volley.target.name for volley in fact.exchange.all(Volley)}.items():
        parts.append(f"{name}'s armour stops {stopped[id_]}" if id_ in stopped else f"nothing hits {name}")
    return f"Nothing changes: {'; '.join(parts) or 'everyone waits'}."
