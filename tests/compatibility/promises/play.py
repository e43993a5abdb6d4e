"""The ids that play leaves in a record: seats, question kinds, options, fields, tools and roll purposes.

No list of them exists, and play at random would wander off as soon as an option was added. So a release
explores once, and keeps the moments that showed each id. The check only opens those moments again.
"""

import json
import lzma
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

from dicehall.api import (
    BOT,
    PERSON,
    PLAYERS,
    REFEREE,
    BadInput,
    DicehallError,
    Player,
    Prompt,
    all_games,
    make_setup,
)
from dicehall.engine.forms import fields
from dicehall.engine.play.bots import RandomBot
from dicehall.engine.play.history import Pages
from dicehall.engine.play.match import Match
from dicehall.engine.play.record import Head, codec
from dicehall.engine.play.shelf import EMPTY_SHELF
from dicehall.hall.summary import Kind, rules_of
from dicehall.kit.career import Career
from tests.compatibility.promises.rare import RARE
from tests.compatibility.promises.shapes import numberless

MOMENTS = "moments.jsonl.xz"
_RUNS, _CAREERS, _MOVES = 18, 4, 100


def in_moments(folder):
    for line in lzma.decompress((folder / MOMENTS).read_bytes()).splitlines():
        game, kind, head, *pages = json.loads(line)
        # What a moment that does not open should have shown is reported as missing.
        with suppress(DicehallError, ValueError):
            yield from _shown(
                game, Kind(kind), codec(Head).validate_python(head, extra="forbid"), dict(pages)
            )


def _shown(game, kind, head, pages):
    match = Match(rules_of(kind, game), head, pages=Pages(pages.get))
    match.advance()
    return _ids(f"{game} {kind}", match)


def _ids(subject, match, tools=True):
    found = [(subject, f"has the seat {numberless(seat.id)}") for seat in match.seats]
    for roll in (event.roll for event in match.events if event.roll):
        found.append(
            (subject, numberless(f"rolls {roll.purpose}" + (f" with {roll.mount}" if roll.mount else "")))
        )
    for prompt in (prompt for seat in match.seats for prompt in match.prompts(seat.id)):
        found.append((subject, f"asks {numberless(prompt.kind)}"))
        found += _options(f"{subject} question {numberless(prompt.kind)}", prompt.options)
    return {*found, *_options(f"{subject} referee", match.tools() if tools else ())}


def _options(subject, options):
    for option in options:
        yield subject, f"offers {numberless(option.id)}"
        verb, colon, _ = option.id.partition(":")
        yield from form(f"{subject} {numberless(verb)}{colon}", option.fields, numberless)


def form(subject, asked, spelt=str):
    for field in asked:
        yield subject, f"has the {field.kind} field {spelt(field.name)}"
        yield from ((f"{subject} {spelt(field.name)}", f"takes {spelt(one.id)}") for one in field.choices)


def explore(folder, earlier):
    """Keep the moments that show what those of the `earlier` releases do not."""
    seen = {promise for release in earlier for promise in in_moments(release)}
    lines = [line for game in all_games() for line in _moments(game.id, _wanderings(game), seen)]
    lines += [line for rare in RARE for line in _moments(rare.game, _sought(rare, seen), seen)]
    (folder / MOMENTS).write_bytes(lzma.compress("\n".join(lines).encode()))


def _moments(game, play, seen):
    """Each moment of `play` that shows something new, which is added to `seen`."""
    for count, (kind, match, heads) in enumerate(play):
        if _ids(f"{game} {kind}", match, tools=count % 5 == 0) <= seen:
            continue
        pages = match.pages.fresh
        for head in heads:
            if new := _shown(game, kind, head, pages) - seen:
                seen |= new
                yield json.dumps([game, kind, codec(Head).dump_python(head, mode="json"), *pages.items()])


def _wanderings(game):
    rules = rules_of(Kind.GAME, game.id)
    for run in range(_RUNS):
        random = Random(run)
        house = _any_rules(rules, random) if run else {}
        for setup in game.scenarios.values():
            with suppress(BadInput):
                state = rules.first_state(replace(setup, rules={**setup.rules, **house}), EMPTY_SHELF)
                yield from _wander(Kind.GAME, rules, state, run)
        yield from _wander(Kind.BUILDER, rules.builder, rules.builder.begin(), run)
        begun = rules.campaign.begin("Ours", fields.fill(rules.house_rules, house))
        yield from _wander(Kind.CAMPAIGN, rules.campaign, begun, run, rules)
        if isinstance(rules.campaign, Career) and run < _CAREERS:
            yield from _wander(Kind.CAMPAIGN, rules.campaign, rules.campaign.enlist(begun), run, rules)


def _sought(rare, seen):
    rules = rules_of(Kind.GAME, rare.game)
    state = rules.first_state(make_setup(rare.game, rare.sides, options=rare.options), EMPTY_SHELF)
    for seed in range(_MOVES):
        match = Match.start(rules, state, {"*": PERSON}, seed)
        for dial, value in rare.dials.items():
            match.use_tool(f"set:{dial}", {"value": value, "reason": "To see"})
        for _ in range(_MOVES):
            if any(fact == rare.shows for subject, fact in seen if subject.startswith(f"{rare.game} ")):
                return
            if match.outcome:
                break
            before, match = match.head, match.fork()
            prompt = next(
                p for seat in match.seats for p in match.prompts(seat.id) if p.awaited and not p.given
            )
            wanted = (one.id for one in prompt.options if one.id.partition(":")[0] in rare.verbs)
            match.answer(prompt.seat, prompt.id, next(wanted, None))
            yield Kind.GAME, match, _heads(before, match)
    raise AssertionError(f"{rare.game} never {rare.shows}")


def _any_rules(rules, random):
    return {
        field.name: random.choice(field.choices).id if field.choices else random.random() < 0.6
        for field in rules.house_rules
        if field.kind in (fields.FieldKind.PICK, fields.FieldKind.FLAG)
    }


def _wander(kind, rules, state, run, game=None):
    """After each move, the match and the heads that would show it again."""
    player, random, tried = Player(real_dice=run % 4 == 3), Random(run), Counter()
    match = Match.start(rules, state, {"*" if kind is Kind.GAME else PLAYERS: player, REFEREE: PERSON}, run)
    yield kind, match, [match.head]
    for _ in range(_MOVES):
        if match.outcome:
            return
        before, match = match.head, match.fork()
        if game and (launch := rules.launched(match.state)):
            played = Match.start(
                game,
                launch.state,
                {"*": replace(BOT, bot=random.choice(("plain", "random")))},
                random.randrange(999),
            )
            match.receive(rules.receive(match.state, played.state, played.outcome), "game")
            before = replace(before, position=match.steps[0].position)
        else:
            with suppress(BadInput):
                _move(match, random, tried, steady=0.75 if run % 2 else 0.2)
        yield kind, match, _heads(before, match)


def _heads(before, match):
    """A turn with all its answers in makes its rolls again when it is opened."""
    turns = [*(step.played for step in match.steps if step.played.rolls)][:1]
    heads = [match.head, *(replace(before, open=turn) for turn in turns)]
    return [replace(head, open=replace(head.open, shown=0)) for head in heads]


def _move(match, random, tried, steady):
    """Rare kinds of option go first. `steady` is the share of defaults."""
    prompts = [p for seat in match.seats for p in match.prompts(seat.id) if p.given is None]
    if random.random() < 0.15 and not match.head.open.personal:
        dials = random.random() < 0.4  # changed values lead where play seldom does
        tools = tuple(t for t in match.tools() if t.id != "end" and t.id.startswith("set:") == dials)
        prompts = [Prompt("", REFEREE, "tools", "", "", tools, "")] if tools else prompts

    def name(pair):
        return pair[0].kind, pair[1].id.partition(":")[0]

    pairs = [(prompt, option) for prompt in prompts for option in prompt.options]
    prompt, option = min(pairs, key=lambda pair: tried[name(pair)] + 3 * random.random())
    tried[name((prompt, option))] += 1
    if prompt.id and prompt.awaited and random.random() < steady:
        return match.answer(prompt.seat, prompt.id)
    values = RandomBot().decide(None, replace(prompt, options=(option,)), random).values
    if option.id == "typed":
        values = {"dice": " ".join(str(random.randint(1, 6)) for _ in range(random.randint(1, 4)))}
    return (
        match.answer(prompt.seat, prompt.id, option.id, values)
        if prompt.id
        else match.use_tool(option.id, values)
    )
