"""Saved adventures, mistakes and all, beside those that come with the games."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from typing import Any

from dicehall import names
from dicehall.engine.play.setup import MAX_NAME, Setup
from dicehall.engine.play.shelf import new_record_id, pinned, pinned_id
from dicehall.errors import BadInput, NotFound, Stale
from dicehall.hall.storage.database import Database
from dicehall.hall.storage.deleted import Deleted, Discard, Sort
from dicehall.hall.storage.front_end_state import Memos
from dicehall.hall.storage.sizes import ADVENTURES_OF
from dicehall.kit import resources
from dicehall.kit.adventure.files import from_data, read_gamebook, to_data, write_gamebook
from dicehall.kit.adventure.gamebook import Gamebook
from dicehall.kit.registry import game_ids, load_game
from dicehall.kit.scenarios import read_scenario
from dicehall.text import one_line, quoted, shortened

MAX_BYTES = 700_000
"""Of its tables as JSON, so that its file and a set-up that holds it each fit in a request."""

EDITORS_KEYS = ("~key", "~bin")
"""What an editor may add to a draft's tables: an identity for each, and what was lately deleted."""

_LOANS = "adventure-loans"
_GIST = 200


@dataclass(frozen=True)
class KeptAdventure:
    """It is its `file`, word for word, until it is edited, and from then on its `draft`.

    `name` is its title, with a number if another has that. One that is `built_in` can only be copied.
    One with a `setting` has sample clichés or rules of its own for making characters.
    """

    id: str
    game: str
    name: str
    gist: str
    passages: int
    revision: str
    file: str = ""
    draft: Mapping[str, Any] | None = None
    built_in: bool = False
    setting: bool = False

    @property
    def book(self) -> Gamebook:
        return read_gamebook(self.file) if self.draft is None else from_data(_bare(self.draft))

    @property
    def tables(self) -> Mapping[str, Any]:
        return to_data(self.book) if self.draft is None else self.draft

    @property
    def text(self) -> str:
        return self.file or write_gamebook(self.book)

    @property
    def file_name(self) -> str:
        return f"{names.slug(self.name)}.toml"

    @property
    def setup(self) -> Setup:
        setup = read_scenario(self.text, quoted(self.name))
        return replace(setup, game=self.game, title=self.name)


def adventure_games() -> list[str]:
    return [id_ for id_ in game_ids() if load_game(id_).stage]


class Adventures:
    """One realm's. Whoever is handed a `KeptAdventure` can read all of it."""

    def __init__(self, database: Database, realm: str) -> None:
        self._database = database
        self._memos, self._topic = Memos(database), ADVENTURES_OF + realm
        self._deleted = Deleted(database, realm)

    def saved(self, game: str | None = None) -> list[KeptAdventure]:
        wanted = game and load_game(game).id
        held = map(_stored, self._memos.all(self._topic).values())
        return sorted((one for one in held if wanted in (None, "", one.game)), key=lambda one: one.name)

    def all(self, game: str | None = None) -> list[KeptAdventure]:
        """The saved ones, and then the built-in ones."""
        games = [load_game(game).id] if game else game_ids()
        return [*self.saved(game), *(one for id_ in games for one in _built_in(id_))]

    def get(self, id_: str) -> KeptAdventure:
        if held := self._memos.get(self._topic, id_):
            return _stored(held)
        if found := [one for game in game_ids() for one in _built_in(game) if one.id == id_]:
            return found[0]
        self._deleted.check(id_)
        raise NotFound("There is no such adventure on your shelf.")

    def find(self, name: str, game: str | None = None, *, exact: bool = False) -> KeptAdventure:
        """By its id, its name or, unless `exact`, part of that."""
        known = self.all(game)
        same = [one for one in known if _is_called(one, name)]
        if len(same) > 1:
            raise names.ambiguous("adventure", name, (f"{one.name} of {one.game}" for one in same))
        if same:
            return same[0]
        self._deleted.check(name, Sort.ADVENTURE)
        if exact:
            raise names.unknown("adventure", name, (one.name for one in known))
        return names.find("adventure", name, ((one.name, one) for one in known))

    def scenario(self, game: str, name: str) -> Setup | str:
        """The saved adventure of this id or whole name, or else the name, as that of a ready scenario."""
        if not name or (game and name in load_game(game).scenarios):
            return name
        if any(_is_called(one, name) for one in self.saved(game)):
            return self.find(name, game).setup
        return name

    def text(self, game: str, name: str) -> str | None:
        """For the rules: that of the adventure of this name or part of one, or of one that is `lent`."""
        if loan := pinned_id(name):
            return self._memos.get(_LOANS, loan)
        found = names.match("adventure", name, ((one.name, one) for one in self.all(game)))
        return found.text if found else None

    @contextmanager
    def lent(self, kept: KeptAdventure) -> Iterator[str]:
        """A name by which a table of any realm can start it, for the moment."""
        loan = new_record_id()
        self._memos.put(_LOANS, loan, kept.text)
        try:
            yield pinned(kept.name, loan)
        finally:
            self._memos.remove(_LOANS, loan)

    def add(self, text: str, replacing: bool = False, source: str = "The adventure") -> KeptAdventure:
        """Keep a file. Another of its title is replaced only if asked, and can then be brought back."""
        book = read_gamebook(text, source)
        try:
            new = replace(_described(new_record_id(), book), file=text)
        except BadInput as error:
            raise BadInput(f"{source}: {error}") from None
        with self._database.writing():
            others = self.saved(new.game)
            if same := [one for one in others if one.file == text]:
                return same[0]
            if old := next((one for one in others if names.fold(one.name) == names.fold(new.name)), None):
                if old.book == book:
                    return old
                if not replacing:
                    raise BadInput(
                        f"A different {quoted(old.name)} is saved already. Replace it, or change a title."
                    )
                self.remove(old)
            return self._put(new)

    def begin(self, game: str) -> KeptAdventure:
        """A first passage, and somebody to play."""
        played = load_game(game)
        cast = [listing.name for listing in played.roster()[:1]]
        return self._new(from_data({"game": played.id, "cast": cast, "passages": [{"id": "start"}]}))

    def copy(self, kept: KeptAdventure) -> KeptAdventure:
        with self._database.writing():
            return self._new(replace(kept.book, title=self._free_name(replace(kept, id=""))))

    def save(self, id_: str, draft: Mapping[str, Any], revision: str, new_revision: str) -> KeptAdventure:
        """Only if it is still at that `revision`. An editor names the next, to know its own work again."""
        new = replace(_described(id_, from_data(_bare(draft))), draft=draft, revision=new_revision)
        with self._database.writing():
            old = self.get(id_)
            _must_be_saved(old, "changed")
            if old.game != new.game:
                raise BadInput("An adventure cannot be moved to another game.")
            if old.revision != revision:
                raise Stale("That adventure has been changed elsewhere, so nothing was saved.")
            return self._put(new)

    def remove(self, kept: KeptAdventure) -> str:
        """The id by which it can be brought back."""
        _must_be_saved(kept, "deleted")
        with self._database.writing():
            now = self.get(kept.id)
            self._memos.remove(self._topic, now.id)
            self._deleted.keep(Sort.ADVENTURE, [Discard(now.id, now.name, _packed(now), now.game)])
        return kept.id

    def put_back(self, discard: Discard) -> str:
        """Undo a removal, and give the adventure's name. It is numbered if another has taken that."""
        return self._put(_stored(discard.text)).name

    def _new(self, book: Gamebook) -> KeptAdventure:
        return self._put(replace(_described(new_record_id(), book), draft=to_data(book)))

    def _put(self, kept: KeptAdventure) -> KeptAdventure:
        with self._database.writing():
            kept = replace(kept, name=self._free_name(kept))
            self._memos.put(self._topic, kept.id, _packed(kept))
        return kept

    def _free_name(self, kept: KeptAdventure) -> str:
        taken = {names.fold(one.name) for one in self.all(kept.game) if one.id != kept.id}
        name, numbers = kept.name, count(2)
        while names.fold(name) in taken:
            number = f" {next(numbers)}"
            name = kept.name[: MAX_NAME - len(number)].rstrip() + number
        return name


def _is_called(kept: KeptAdventure, name: str) -> bool:
    return kept.id == name or names.fold(kept.name) == names.fold(name)


def _must_be_saved(kept: KeptAdventure, done: str) -> None:
    if kept.built_in:
        raise BadInput(f"{quoted(kept.name)} comes with its game, so it cannot be {done}.")


def _described(id_: str, book: Gamebook) -> KeptAdventure:
    if not book.game:
        raise BadInput('An adventure names its game, as in game = "risus".')
    if not (game := load_game(book.game)).stage:
        raise BadInput(f"{game.title} has no adventures.")
    if (size := _size(book)) > MAX_BYTES:
        raise BadInput(f"An adventure on the shelf takes at most {MAX_BYTES:,} bytes, not {size:,}.")
    name = shortened(one_line(book.title), MAX_NAME) if names.fold(book.title) else "Untitled"
    gist = shortened(one_line(book.story), _GIST)
    setting = bool(game.builder and (book.cliches or book.variant or book.rules))
    return KeptAdventure(id_, game.id, name, gist, len(book.passages), new_record_id(), setting=setting)


def _size(book: Gamebook) -> int:
    try:
        return len(json.dumps(to_data(book), ensure_ascii=False, allow_nan=False).encode())
    except (TypeError, ValueError):
        raise BadInput("It has a date, a time, inf or nan that is not in quotes.") from None


@cache
def _built_in(game: str) -> tuple[KeptAdventure, ...]:
    played = load_game(game)
    files = resources.scenario_files(type(played).__module__) if played.stage else ()
    ready = {id_: text for id_, _, text in files}
    return tuple(
        replace(_described(f"{game}.{id_}", read_gamebook(text)), file=text, built_in=True)
        for id_, text in ready.items()
        if played.scenarios[id_].script.keys() & {"passages", "beats"}
    )


def _bare(node: Any) -> Any:
    if node is None:
        raise BadInput("A draft can hold no null, since a file cannot.")
    if isinstance(node, Mapping):
        return {key: _bare(value) for key, value in node.items() if key not in EDITORS_KEYS}
    return list(map(_bare, node)) if isinstance(node, list) else node


def _packed(kept: KeptAdventure) -> str:
    return json.dumps(vars(kept), ensure_ascii=False)


def _stored(text: str) -> KeptAdventure:
    return KeptAdventure(**json.loads(text))
