"""What can be typed at any prompt in place of an answer."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from dicehall import names
from dicehall.cli.table.forms import shown
from dicehall.cli.table.hot_seat import RECAP, HotSeat
from dicehall.cli.table.refereeing import referee_menu, undo
from dicehall.cli.terminal.careers import draw_story
from dicehall.cli.terminal.drawing import Detail, draw_rulings, draw_view
from dicehall.engine.dice.doubts import DICE_WORD
from dicehall.engine.dice.expressions import parse_rolls
from dicehall.engine.forms.prompts import Answer, Option, Prompt
from dicehall.engine.play.seats import SPECTATOR
from dicehall.errors import BadInput
from dicehall.hall.catalogue import Feature, game_info
from dicehall.text import one_line


class Handled(Exception):
    """A command was carried out, so the prompt is to be asked afresh."""


class Quit(Exception):
    """Leave the table. With `to`, for that other match's."""

    def __init__(self, to: str = "") -> None:
        self.to = to


@dataclass(frozen=True)
class Command:
    usage: str
    help: str
    run: Callable[[HotSeat, Prompt | None, str], None]
    needs: Feature | None = None
    takes: Callable[[Prompt | None, str], bool] = lambda prompt, rest: True


def run_command(hot_seat: HotSeat, prompt: Prompt | None, line: str) -> None:
    """Raise `Handled` or `Quit` if the line is a command."""
    word, _, rest = line.removeprefix("/").partition(" ")
    command = COMMANDS.get(_SHORT.get(word.lower(), word.lower()))
    if command and (not rest or " " in command.usage) and command.takes(prompt, rest):
        command.run(hot_seat, prompt, rest.strip())
        raise Handled


def _help(hot_seat: HotSeat, prompt: Prompt | None, rest: str) -> None:
    rows = [
        ("Enter", "take the default"),
        ("2", "take option 2"),
        ("2+", "take option 2 and set its extras"),
        ("<", "go back"),
    ]
    has = {None, *game_info(hot_seat.table().summary.game).features}
    rows += [(command.usage, command.help) for command in COMMANDS.values() if command.needs in has]
    hot_seat.screen.table(("Type", "To"), rows)


def _hint(hot_seat: HotSeat, prompt: Prompt | None, rest: str) -> None:
    advice = prompt and hot_seat.chair().advice(prompt.id)
    if not (prompt and advice and advice.best):
        raise BadInput("There is no hint for this question.")
    hot_seat.screen.line(f"Hint: {_answer_words(prompt, advice.best)}. {advice.why}", "green")


def _answer_words(prompt: Prompt, answer: Answer) -> str:
    option = prompt.option(answer.option) or Option(answer.option, answer.option)
    values = ((field, answer.values.get(field.name, field.default)) for field in option.fields)
    changed = [f"{field.label}: {shown(field, value)}" for field, value in values if value != field.default]
    return " > ".join((*option.menu, option.label)) + (f" ({'; '.join(changed)})" if changed else "")


def _all(hot_seat: HotSeat, prompt: Prompt | None, rest: str) -> None:
    if not prompt:
        raise BadInput("There is no question to answer just now.")
    hot_seat.chair().take_defaults(prompt.id)


def _change(hot_seat: HotSeat, prompt: Prompt | None, rest: str) -> None:
    if hot_seat.viewer().seat == SPECTATOR and len(hot_seat.people()) > 1:
        _seat(hot_seat, prompt, "")
        return
    given = {p.id: (p, p.given) for p in hot_seat.viewer().snapshot().prompts if p.given}
    if not given:
        raise BadInput("You have no sealed order that can still be changed.")
    choices = {
        id_: f"{sealed.title} {_answer_words(sealed, answer)}" for id_, (sealed, answer) in given.items()
    }
    hot_seat.chosen = given[hot_seat.forms.choose("Which order?", choices)][0]


def _seat(hot_seat: HotSeat, prompt: Prompt | None, rest: str) -> None:
    people = {place.id: place.name for place in hot_seat.people()}
    seat = names.find("seat", rest, ((name, id_) for id_, name in people.items())) if rest else ""
    seat = seat or hot_seat.forms.choose("Who takes the keyboard?", people)
    prompts = hot_seat.chair(seat).snapshot().prompts
    if not prompts:
        raise BadInput(f"{people[seat]} has nothing to answer just now.")
    hot_seat.chosen = next((prompt for prompt in prompts if prompt.awaited), prompts[0])


def _look(hot_seat: HotSeat, prompt: Prompt | None, rest: str) -> None:
    draw_view(hot_seat.screen, hot_seat.viewer().snapshot().view, Detail.WHOLE)


def _log(hot_seat: HotSeat, prompt: Prompt | None, rest: str) -> None:
    hot_seat.tell_all()


def _say(hot_seat: HotSeat, prompt: Prompt | None, rest: str) -> None:
    hot_seat.say(hot_seat.chair(), rest)


def _why(hot_seat: HotSeat, prompt: Prompt | None, rest: str) -> None:
    game = hot_seat.viewer().rules().info.needing(Feature.RULINGS)
    cited = [event.ruling for event in hot_seat.viewer().log(limit=RECAP) if event.ruling][-4:]
    cited = cited or [option.ruling for option in (prompt.options if prompt else ())]
    found = game.rulings_on(rest) if rest else [ruling for ruling in game.rulings if ruling.id in cited]
    if not found:
        wanted = hot_seat.forms.choose("Which ruling?", {ruling.id: ruling.title for ruling in game.rulings})
        found = [ruling for ruling in game.rulings if ruling.id == wanted]
    draw_rulings(hot_seat.screen, found)


def _names_dice(prompt: Prompt | None, rest: str) -> bool:
    """`roll` and `roll smuggler` may be answers, and so may the label of an option."""
    labels = (option.label.lower() for option in (prompt.options if prompt else ()))
    if any(label.startswith(f"roll {rest.strip().lower()}") for label in labels):
        return False
    return bool(re.search(DICE_WORD, rest, re.IGNORECASE))


def _roll(hot_seat: HotSeat, prompt: Prompt | None, rest: str) -> None:
    """As a post, so that the dice are the game's own and can be checked."""
    readings = dict.fromkeys(roll.reading for roll in parse_rolls(rest))
    posts, text = hot_seat.chair().posts, f"[[{one_line(rest)}]]"
    if [roll.typed for part in posts.preview(text).parts for roll in part.rolls] != [one_line(rest)]:
        raise BadInput("A roll at a table cannot have square brackets in its comment.")
    posts.write(text)
    hot_seat.screen.line(f"Read as {'; then '.join(readings)}.", "dim")


def _dice(hot_seat: HotSeat, prompt: Prompt | None, rest: str) -> None:
    for place in hot_seat.people():
        if place.id == hot_seat.seat:
            hot_seat.chair().sit(replace(place.player, real_dice=not place.player.real_dice))


def _brief(hot_seat: HotSeat, prompt: Prompt | None, rest: str) -> None:
    hot_seat.narrator.brief = not hot_seat.narrator.brief
    hot_seat.narrator.working = False
    hot_seat.screen.line("Rolls are now " + ("left out." if hot_seat.narrator.brief else "summed up."))


def _working(hot_seat: HotSeat, prompt: Prompt | None, rest: str) -> None:
    hot_seat.narrator.working = shown = not hot_seat.narrator.working
    if shown:
        hot_seat.tell_all(latest=True)
    hot_seat.screen.line(f"Each roll's dice and arithmetic are now {'shown' if shown else 'folded away'}.")


def _lessons(hot_seat: HotSeat, prompt: Prompt | None, rest: str) -> None:
    on = hot_seat.teacher.switch()
    hot_seat.screen.line("Each rule will be explained when it next comes up." if on else "No more lessons.")


def _switch(hot_seat: HotSeat, prompt: Prompt | None, rest: str) -> None:
    summary = hot_seat.table().summary
    if not (other := summary.campaign or summary.playing):
        raise BadInput("There is no campaign, or game of one, to switch to.")
    raise Quit(other)


def _story(hot_seat: HotSeat, prompt: Prompt | None, rest: str) -> None:
    summary = hot_seat.table().summary
    if not (career := hot_seat.hall.chair(summary.campaign or summary.id).career()):
        raise BadInput("Only a career has a logbook. Type log for the game so far.")
    draw_story(hot_seat.screen, career)


def _quit(hot_seat: HotSeat, prompt: Prompt | None, rest: str) -> None:
    raise Quit


COMMANDS = {
    "hint": Command("hint", "name the best option, and why", _hint, Feature.HINTS),
    "all": Command("all", "take the default for each of your units", _all),
    "change": Command("change", "change a sealed or standing order", _change),
    "look": Command("look", "draw the whole table", _look),
    "log": Command("log", "print the game so far, with every die", _log),
    "why": Command("why [WORD]", "explain the rules just used, or look one up", _why, Feature.RULINGS),
    "say": Command("say TEXT", "post, with any [[2d6]] or [private=NAME]…[/private]", _say),
    "roll": Command("roll DICE", "roll any dice, for the log", _roll, takes=_names_dice),
    "seat": Command("seat [NAME]", "hand the keyboard to another seat", _seat),
    "dice": Command("dice", "switch between real dice and the table's", _dice),
    "working": Command("working", "show or fold away the dice and arithmetic", _working),
    "brief": Command("brief", "hide or show the rolls altogether", _brief),
    "lessons": Command("lessons", "stop or start explaining each new rule", _lessons, Feature.RULINGS),
    "undo": Command(
        "undo [REASON]", "take back the last move", lambda hot_seat, _, rest: undo(hot_seat, rest)
    ),
    "referee": Command(
        "referee", "overrule, narrate, seat or end", lambda hot_seat, _, rest: referee_menu(hot_seat)
    ),
    "switch": Command("switch", "go between a campaign and its game", _switch, Feature.CAMPAIGN),
    "logbook": Command("logbook", "read a career's story so far", _story, Feature.CAREER),
    "help": Command("help", "show this", _help),
    "quit": Command("quit", "leave; everything is saved", _quit),
}

_SHORT = {
    "?": "help",
    "h": "hint",
    "u": "undo",
    "w": "working",
    "r": "referee",
    "ref": "referee",
    "q": "quit",
    "exit": "quit",
}
