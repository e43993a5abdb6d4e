"""`dicehall play` on its own: from choosing a game to a set-up, in three presses of Enter."""

from contextlib import suppress
from dataclasses import replace

from dicehall.cli.table.forms import Back, Menu, TerminalForms, shown
from dicehall.cli.table.refereeing import who_choices
from dicehall.cli.terminal.previews import show_files
from dicehall.engine.forms import fields
from dicehall.engine.forms.prompts import Option
from dicehall.engine.play.seats import Player
from dicehall.engine.play.setup import MAX_NAME, Setup
from dicehall.errors import BadInput
from dicehall.hall.campaigns.careers import career_of, fresh_name
from dicehall.hall.catalogue import Feature, GameInfo, all_games, game_info, games_with
from dicehall.hall.people.opponents import FAIR_DICE, LEVELS, USUAL_LEVEL, against, level_of, opponents
from dicehall.hall.people.players import assigned, word_for
from dicehall.hall.service import Hall
from dicehall.hall.setup.rule_menu import switch_entries, variant_entries
from dicehall.hall.setup.settings import in_full
from dicehall.hall.setup.sides import make_setup
from dicehall.hall.summary import Summary

_OWN, _CAREER = "@own", "@career"


def welcome(hall: Hall, forms: TerminalForms, real_dice: bool) -> tuple[Setup, dict[str, Player]] | Summary:
    """A game to start, or a career that has begun."""
    forms.screen.line("Welcome to Dicehall. Type a number, or press Enter for the default.")
    while True:
        with suppress(Back):
            game = choose_game(forms)
            if setup := _choose_setup(hall, forms, game):
                return _get_ready(hall, forms, game, setup, real_dice)
            name = forms.field(fields.line("name", "Its name", fresh_name(hall, game), longest=MAX_NAME))
            return hall.start_campaign(game.id, str(name), real_dice=real_dice, career=True)


def choose_game(forms: TerminalForms, needs: Feature | None = None) -> GameInfo:
    games = [Option(g.id, g.title, note=g.summary) for g in (games_with(needs) if needs else all_games())]
    return game_info(forms.ask(Menu("Which game?", games, games[0].id)).option)


def _choose_setup(hall: Hall, forms: TerminalForms, game: GameInfo) -> Setup | None:
    """None for a career."""
    ready = {game.first_game: game.scenarios[game.first_game], **game.scenarios}
    saved = hall.adventures.saved(game.id)
    options = [Option(id_, setup.title, note=_gist(setup.story)) for id_, setup in ready.items()]
    options += [Option(one.id, one.name, note=_gist(one.gist)) for one in saved]
    options.append(Option(_OWN, "Choose your own " + ("sides" if game.has_sides else "cast")))
    if Feature.CAREER in game.features:
        career = career_of(game)
        options.append(Option(_CAREER, f"A career (ours): {career.kind}", note=career.pitch))
    chosen = forms.ask(Menu("Which scenario?", options, options[0].id)).option
    if chosen == _CAREER:
        return None
    if chosen != _OWN:
        return hall.variants.in_setup(make_setup(game.id, scenario=hall.adventures.scenario(game.id, chosen)))
    if game.roster:
        forms.screen.line("Built in: " + ", ".join(unit.name for unit in game.roster), "dim")
    forms.screen.line(game.side_help)
    labels = ("Your side", "The other side") if game.has_sides else ("The cast",)
    while True:
        sides = [
            str(forms.field(fields.line("side", label, required=True, longest=4000))) for label in labels
        ]
        try:
            setup = make_setup(game.id, sides)
            hall.seats(setup)
        except BadInput as error:
            forms.screen.line(str(error), "yellow")
        else:
            show_files(hall, setup)
            return setup


def _gist(story: str) -> str:
    return " ".join(story.split()).partition(". ")[0].rstrip(".") + "." if story else ""


def _with_values(option: Option) -> Option:
    held = "; ".join(f"{field.label}: {shown(field, field.default)}" for field in option.fields)
    return option if option.menu else replace(option, note=held)


def _opponent(level: str) -> Option:
    choices = {name: f"{name}: {words}" for name, words in LEVELS.items()}
    asked = fields.pick("level", "Opponent", choices, level or USUAL_LEVEL, help=FAIR_DICE)
    return Option("level", "Opponent: easy, even or hard", (asked,), choices.get(level, ""))


def _get_ready(
    hall: Hall, forms: TerminalForms, game: GameInfo, setup: Setup, real_dice: bool
) -> tuple[Setup, dict[str, Player]]:
    wanted: dict[str, str] = {}
    usual = USUAL_LEVEL if setup.title == game.scenarios[game.first_game].title else ""
    while True:
        seats, choices = hall.seats(setup), who_choices(game)
        wanted = {seat.id: wanted[seat.id] for seat in seats if seat.id in wanted}
        players = assigned(seats, wanted, real_dice=real_dice)
        players = against(game, seats, players, usual) if usual else players
        who = {seat.id: word_for(players[seat.id], game) for seat in seats}
        pages = {
            "seats": (
                "Who plays",
                tuple(fields.pick(seat.id, seat.name, choices, who[seat.id]) for seat in seats),
            ),
            "options": ("Conditions", in_full(game.options, setup.options)),
        }
        seating, conditions = (Option(id_, label, page) for id_, (label, page) in pages.items())
        switches = dict(switch_entries(game, setup.rules))
        others = dict(variant_entries(hall.variants, game, setup.rules))
        edits = {option.id: edit for option, edit in (switches | others).items()}
        options = [
            Option("start", "Start"),
            Option("dice", "Dice", note="real" if real_dice else "the table's"),
        ]
        options += [_with_values(one) for one in (seating, *switches, conditions, *others) if one.fields]
        if rivals := opponents(game, seats, players):
            options.append(_opponent(level_of(game, seats, players)))
        answer = forms.ask(Menu("Ready?", options, "start"))
        if answer.option == "start":
            return setup, players
        real_dice ^= answer.option == "dice"
        if answer.option == "seats":
            wanted = {seat: str(word) for seat, word in answer.values.items()}
        elif answer.option == "level":
            wanted |= dict.fromkeys(rivals, answer.values.text("level"))
        elif answer.option != "dice":
            edit = edits.get(answer.option)
            changed = (
                replace(setup, rules=edit(answer.values)) if edit else replace(setup, options=answer.values)
            )
            try:
                hall.seats(changed)
                setup = changed
            except BadInput as error:
                forms.screen.line(str(error), "yellow")
