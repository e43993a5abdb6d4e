"""Fill templates. Whatever is put into one is escaped, so names and chat stay text."""

import secrets
import time
from collections.abc import Iterable
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from dicehall.caches import remembered
from dicehall.engine.forms.prompts import Answer, Option
from dicehall.engine.odds.reports import percent
from dicehall.hall.catalogue import GameInfo, stored_game
from dicehall.hall.submenus import nested
from dicehall.text import counted, listed
from dicehall.web.render.assets import static

_SPANS = ((86400, "day"), (3600, "hour"), (60, "minute"))
# Nobody's text can hold these, since its brackets are escaped.
_ACTION, _HIDDEN = Markup("<action>"), Markup("<hidden>")


def render(template: str, **context: Any) -> Markup:
    return Markup(_environment().get_template(template).render(context))


def part(template: str, macro: str, *arguments: Any) -> Markup:
    """One macro of a file in `templates/parts`."""
    return Markup(_macro(template, macro)(*arguments))


@cache
def _macro(template: str, macro: str) -> Any:
    return getattr(_environment().get_template(f"parts/{template}.html").module, macro)


def drawn_size(html: str) -> int:
    """For a cache, about the bytes of some HTML and what it shows. Measuring would cost more than drawing."""
    return 500 + 4 * len(html)


def drawn_menu(
    options: Iterable[Option],
    action: str,
    hidden: Markup,
    game_id: str,
    default: str,
    given: Answer | None,
    brief: bool,
) -> Markup:
    """Options' forms. They are most of a table's drawing, and much the same from turn to turn.

    If `brief`, closed submenus are left empty.
    """
    if given:
        blank = str(part("options", "menu", nested(options), game_id, default, given, brief))
    else:
        blank = _blank_menu(tuple(options), game_id, default, brief)
    return Markup(blank.replace(_ACTION, escape(action)).replace(_HIDDEN, escape(hidden)))


@remembered(32, drawn_size)
def _blank_menu(options: tuple[Option, ...], game_id: str, default: str, brief: bool) -> str:
    return str(part("options", "menu", nested(options), game_id, default, None, brief))


def blank_option(option: Option, game_id: str, default: str, given: Answer | None) -> Markup:
    """One form of a menu, with marks where `drawn_menu` puts its action and hidden fields."""
    if given and given.option == option.id:
        return part("options", "option", option, _ACTION, _HIDDEN, game_id, default, given)
    return _unanswered(option, game_id, option.id == default)


@remembered(32, drawn_size)
def _unanswered(option: Option, game_id: str, usual: bool) -> Markup:
    return part("options", "option", option, _ACTION, _HIDDEN, game_id, option.id if usual else None, None)


def version(options: tuple[Option, ...]) -> int:
    """A number that changes when these do, so that a page which was not sent them still learns of it."""
    return hash(options)


def look(game: GameInfo) -> str:
    """The classes that give an element a game's colours and atmosphere."""
    return f"themed game-{'-missing' if game.missing else game.id} on-{game.look.backdrop}"


def art_url(game: GameInfo, name: str = "") -> str:
    """One of a game's drawings, or else its emblem."""
    if game.missing:
        return f"{static('site/icons.svg')}#logo"
    return f"{static(f'art-{game.id}.svg')}#{name if name in game.art else game.look.emblem}"


def art(game: GameInfo, name: str = "") -> Markup:
    return Markup('<svg class="art" aria-hidden="true"><use href="{}"/></svg>').format(art_url(game, name))


@cache
def icon(name: str) -> Markup:
    """A symbol of `static/site/icons.svg`."""
    return Markup('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>').format(
        static("site/icons.svg"), name
    )


def once() -> Markup:
    """The hidden field by which `Visit.once` knows a form that is sent twice."""
    return Markup('<input type="hidden" name="once" value="{}">').format(secrets.token_urlsafe(12))


def ago(moment: float) -> str:
    seconds = time.time() - moment
    spans = (f"{counted(int(seconds // size), unit)} ago" for size, unit in _SPANS if seconds >= size)
    return next(spans, "just now")


def utc(moment: float, form: str) -> str:
    return time.strftime(form, time.gmtime(moment))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("dicehall.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    shared = (static, look, art, art_url, icon, once, drawn_menu, blank_option, version, stored_game, counted)
    environment.globals |= {function.__name__: function for function in shared}
    environment.filters |= {"percent": percent, "listed": listed, "ago": ago, "utc": utc}
    return environment
