"""Every GET route of the app, and the addresses at which to try each.

A parameter that is not described here fails the test, so a new route cannot go untried.
"""

from dataclasses import dataclass
from urllib.parse import urlencode

from fastapi.routing import iter_route_contexts

from dicehall.kit.registry import load_game

API = "/api/v1"

APART = (
    *(
        "/static/",
        "/icons/",
        "/rules",
        "/odds",
        "/library",
        "/new/",
        "/sheets/",
        "/games/",
        "/campaigns/new/",
    ),
    *("/characters/text", "/variants/", "/adventures/", "/workshop/", "/replay/files/", "/calls/stop/"),
    *(f"{API}/{start}" for start in ("games", "library", "adventures/", "openapi.json")),
)
"""These serve the games' own matter, or what the caller brought, and open no table."""

_SUBJECTS = {
    **dict.fromkeys(("post", "post_id", "around", "before", "after"), "post"),
    **dict.fromkeys(("picture", "picture_id"), "picture"),
    **dict.fromkeys(("entry", "entry_id"), "entry"),
    **dict.fromkeys(("q", "words"), "words"),
    "thread": "thread",
}
_ALWAYS = {"limit": 200}
_CHOICES = {
    "through": [1],
    "wait": [],
    "behind": [1],
    "backup": [1],
    "cursor": [""],
    "markup": ["bbcode"],
    "format": ["markdown"],
    "reader": ["referee", "hask-uneru"],
    "member": ["hask-uneru"],
    "kind": ["note"],
    "game_id": ["tnt-mecha"],
    "variant": list(load_game("tnt-mecha").variants)[:1],
    **{name: [] for name in ("fight", "step", "side")},
    **{name: [] for name in ("offset", "first", "turn", "stamp", "mark", "threads")},
}
_NUMBERS = {"after": [0], "before": [10**6]}


@dataclass(frozen=True)
class Parameter:
    name: str
    required: bool
    numeric: bool

    @property
    def subject(self):
        """What kind of thing it names, if that could be hidden."""
        return "" if self.numeric else _SUBJECTS.get(self.name, "")


@dataclass(frozen=True)
class Route:
    path: str
    parameters: tuple[Parameter, ...]

    @property
    def at_a_seat(self):
        return "{seat}" in self.path or self.path.startswith(
            (f"{API}/seat", f"{API}/referee", f"{API}/group")
        )

    def addresses(self, values):
        """With only what it needs, and then with each value of each parameter in turn."""
        usual = self._usual(values)
        varied = ({**usual, one.name: value} for one in self.parameters for value in _values(one, values))
        return list(dict.fromkeys(map(self._address, (usual, *varied))))

    def naming(self, subject, value, values):
        """An address for each parameter that can name this."""
        usual = self._usual(values)
        return [
            self._address({**usual, one.name: value}) for one in self.parameters if one.subject == subject
        ]

    def _usual(self, values):
        needed = (one for one in self.parameters if one.required or one.name in _ALWAYS)
        return {one.name: _values(one, values)[0] for one in needed}

    def _address(self, chosen):
        query = urlencode({name: value for name, value in chosen.items() if f"{{{name}}}" not in self.path})
        return self.path.format_map(chosen) + (f"?{query}" if query else "")


def _values(parameter, values):
    name = parameter.name
    if name in _ALWAYS:
        return [_ALWAYS[name]]
    if parameter.numeric and name in _NUMBERS:
        return _NUMBERS[name]
    known = {**_CHOICES, **values}
    assert (parameter.subject or name) in known, f"Say in {__file__} what to try for the parameter {name}."
    return known[parameter.subject or name]


def routes(app, prefix=""):
    for route in iter_route_contexts(app.routes):
        path = prefix + route.path
        if hasattr(getattr(route, "app", None), "routes"):
            yield from routes(route.app, path)
        elif "GET" in (route.methods or ()) and not path.startswith(APART):
            yield Route(path, tuple(dict.fromkeys(_parameters(route.dependant))))


def _parameters(dependant):
    for one in (*dependant.path_params, *dependant.query_params):
        yield Parameter(
            one.alias, one.field_info.is_required(), one.field_info.annotation in (int, int | None)
        )
    for inner in dependant.dependencies:
        yield from _parameters(inner)
