"""One chair's way to the binder: all of it for the referee, and for others the handouts given to them."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from dicehall.engine.forms import fields
from dicehall.engine.forms.fields import Field
from dicehall.engine.forms.prompts import Option
from dicehall.engine.play.match import Match
from dicehall.engine.play.seats import EVERYONE, REFEREE, SPECTATOR, PlayerKind
from dicehall.engine.play.setup import MAX_NAME
from dicehall.errors import BadInput, NotAllowed, NotFound, Stale
from dicehall.hall.binder.entries import MAX_ENTRIES, Entry, EntryKind, Reveal, first_words
from dicehall.hall.binder.notepads import Notepad
from dicehall.hall.binder.store import BinderStore
from dicehall.hall.library.adventures import Adventures
from dicehall.hall.posts.cast import Addressee, Cast
from dicehall.hall.posts.reading import Post
from dicehall.hall.posts.service import Posts, Preview
from dicehall.hall.posts.store import new_id
from dicehall.hall.posts.stored import STORY, VoiceKind
from dicehall.hall.posts.text import markup
from dicehall.hall.posts.voices import NAMED, NARRATOR
from dicehall.hall.storage.transactions import Change, Transactions
from dicehall.hall.summary import Kind, Summary
from dicehall.kit.adventure.starting import ADVENTURE
from dicehall.kit.adventure.tools import MENU, START
from dicehall.kit.game import NpcForm
from dicehall.kit.registry import installed_game
from dicehall.text import listed, quoted

HANDOUT_PATH = "/handouts/{match_id}/{entry_id}"

_TITLE = fields.line("title", "A title", longest=80)
_TEXT = fields.paragraph("text", "The text")
_SPEAKER = fields.line("speaker", "A speaker's name", longest=MAX_NAME)
_NAME = fields.line("name", "Name", required=True, longest=MAX_NAME)
_CHANGED = "That entry has been changed elsewhere since you opened it, so nothing was done. Reload it."


@dataclass(frozen=True)
class Wording:
    """What the referee types for an entry. An NPC is named by its `values`, which answer `npc_fields`."""

    title: str = ""
    text: str = ""
    values: Mapping[str, object] = field(default_factory=dict)
    speaker: str = ""
    thread: str = STORY


@dataclass(frozen=True)
class Handout:
    """`revealed` is when this reader was first given it."""

    id: str
    title: str
    text: str
    revealed: float


class Binder:
    def __init__(self, transactions: Transactions, match_id: str, posts: Posts) -> None:
        self._transactions, self._match_id, self._posts = transactions, match_id, posts
        self._reader = posts.reader
        self._store = BinderStore(transactions.store.database, self._reader.home)

    def handouts(self) -> list[Handout]:
        """Those that this reader has been given, latest first."""
        given = filter(None, map(self._as_handout, self._store.of_kind(EntryKind.HANDOUT)))
        return sorted(given, key=lambda handout: -handout.revealed)

    def handout(self, entry_id: str) -> Handout:
        if found := self._as_handout(self._store.find(entry_id)):
            return found
        raise NotFound(f"No handout {quoted(entry_id)}.")

    def notepad(self, person_id: str) -> Notepad:
        """The caller answers for this being the person who sits here."""
        if self._reader.seats == (SPECTATOR,):
            raise NotAllowed("Spectators have no notepad.")
        if not person_id:
            raise NotAllowed("A notepad takes a personal link, since the referee can open any seat's.")
        return Notepad(self._store.database, self._reader.home, person_id)

    def entries(self, kind: EntryKind) -> list[Entry]:
        """Oldest first."""
        self._must_be_referee()
        own = (entry for entry in self._store.of_kind(kind) if self._reader.match in ("", entry.match))
        return [entry.seen_by(self._reader) or entry for entry in own]

    def get(self, entry_id: str) -> Entry:
        entry = self._stored(entry_id)
        return entry.seen_by(self._reader) or entry

    def add(self, kind: EntryKind, wording: Wording) -> Entry:
        self._must_be_referee()
        entry = self._worded(Entry(new_id(), self._reader.match or self._reader.home, kind, ""), wording)
        with self._store.database.writing():
            if self._store.count(kind) >= MAX_ENTRIES:
                raise BadInput(
                    f"A binder holds at most {MAX_ENTRIES} entries of each kind. Delete one first."
                )
            self._store.save(entry)
        return entry

    def change(self, entry_id: str, wording: Wording, revision: str) -> Entry:
        """Only if it is still at that `revision`. A handout's readers see the change at once."""
        worded = self._worded(self._stored(entry_id), wording)
        with self._store.database.writing():
            self._store.save(replace(worded, reveals=self._unchanged(entry_id, revision).reveals))
        return self.get(entry_id)

    def remove(self, entry_id: str) -> None:
        self._store.remove(self._stored(entry_id).id)

    def table(self) -> Summary:
        """Where things are published, revealed and staged: the game that the campaign is playing, if any."""
        home = self._transactions.store.summary(self._reader.match or self._reader.home)
        return self._transactions.store.summary(home.playing) if home.playing else home

    def npc_fields(self) -> tuple[Field, ...]:
        """The game's own form for an NPC. In a game that has none, an NPC is a name to speak under."""
        return form.fields if (form := self._npc_form()) else (_NAME,)

    def why_no_stage(self) -> str:
        """Why no NPC can be put on stage just now, or nothing if one can."""
        self._must_be_referee()
        form, table = self._npc_form(), self.table()
        if form is None:
            return "In this game an NPC is only a voice to post in."
        if table.kind is not Kind.GAME or table.outcome:
            return "No scene is being played, so there is no stage."
        match = self._transactions.read(table.id).match
        if _prompt_with(match, form.option) or any(tool.id == form.option for tool in match.tools()):
            return ""
        if match.player(REFEREE).kind is not PlayerKind.PERSON:
            return "To bring in an NPC, the scene needs a person in the referee's seat."
        return "This scene cannot take an NPC just now."

    def stage(self, entry_id: str) -> None:
        """Bring an NPC into the scene by the game's own option or tool. It stays on the shelf."""
        entry, form, table = self._stored(entry_id, EntryKind.NPC), self._npc_form(), self.table()
        if (why := self.why_no_stage()) or form is None:
            raise BadInput(why)

        def act(change: Change) -> None:
            match = change.open(table.id).match
            if prompt := _prompt_with(match, form.option):
                match.answer(REFEREE, prompt, form.option, entry.values)
            else:
                match.use_tool(form.option, entry.values)

        self._transactions.change(table.id, act)

    def script_tools(self) -> list[Option]:
        """The referee's tools for starting and steering an adventure, if a scene is being played."""
        self._must_be_referee()
        table = self.table()
        if table.kind is not Kind.GAME or table.outcome:
            return []
        return [tool for tool in self._transactions.read(table.id).match.tools() if MENU in tool.menu]

    def steer(self, tool: str, values: Mapping[str, object]) -> None:
        """Use one of the `script_tools`."""
        if tool not in (known.id for known in self.script_tools()):
            raise Stale("The scene has moved on, so nothing was done. Reload the binder.")
        table = self.table().id
        self._transactions.change(table, lambda change: change.open(table).match.use_tool(tool, values))

    def run(self, shelf: Adventures, id_: str) -> None:
        """Start an adventure from the referee's own shelf, whoever's the table is."""
        self._must_be_referee()
        with shelf.lent(shelf.get(id_)) as name:
            self.steer(START, {ADVENTURE.name: name})

    def preview(self, entry_id: str) -> Preview:
        """What `publish` would post now, or the refusal that it would give."""
        entry, posts = self._stored(entry_id, EntryKind.POST), self._at_table()
        return posts.preview(entry.text, _voice(posts, entry), entry.thread, name=entry.speaker)

    def publish(self, entry_id: str) -> Post:
        """Post it, making its rolls, and take it out of the binder: both happen, once, or neither."""
        entry, posts = self._stored(entry_id, EntryKind.POST), self._at_table()

        def take_out() -> None:
            self._store.remove(self._unchanged(entry.id, entry.revision).id)

        return posts.write(entry.text, _voice(posts, entry), entry.thread, name=entry.speaker, also=take_out)

    def addressees(self) -> list[Addressee]:
        """Those to whom a handout can be revealed."""
        self._must_be_referee()
        return [one for one in self._at_table().cast() if one.seat != REFEREE and not one.vacant]

    def reveal(self, entry_id: str, readers: Sequence[str] | None = None) -> Entry:
        """Give a handout to these seats, by id or name, or else to everybody, and tell them in the story."""
        entry, table = self._stored(entry_id, EntryKind.HANDOUT), self.table().id
        reveal = self._new_reveal(entry, table, readers)
        link = f"[{markup.escaped(entry.title)}]({HANDOUT_PATH.format(match_id=table, entry_id=entry.id)})"
        text = f"Handout: {link}"
        if readers is not None:
            text = f"[private={', '.join(reveal.to)}]{text}[/private]"

        def give() -> None:
            if self._stored(entry.id) != entry:
                raise Stale(_CHANGED)
            self._store.save(replace(entry, reveals=(*entry.reveals, reveal)))

        self._posts.at(table).write(text, NARRATOR, also=give)
        return self.get(entry_id)

    def take_back(self, entry_id: str) -> Entry:
        """Nobody but the referee can open the handout. The posts that announced it stay."""
        with self._store.database.writing():
            self._store.save(replace(self._stored(entry_id, EntryKind.HANDOUT), reveals=()))
        return self.get(entry_id)

    def _new_reveal(self, entry: Entry, table: str, readers: Sequence[str] | None) -> Reveal:
        """For those of the readers who have not been given it in this match."""
        had = {seat for reveal in entry.reveals if reveal.match == table for seat in reveal.to}
        if EVERYONE[0] in had:
            raise BadInput("Everybody has that handout already.")
        if readers is None:
            return Reveal(table, EVERYONE, (), time.time())
        cast = Cast(tuple(self.addressees()))
        seats = list(dict.fromkeys(map(cast.seat, readers)))
        if not seats:
            raise BadInput("Choose who is to be given the handout.")
        if not (new := [seat for seat in seats if seat not in had]):
            raise BadInput(f"That handout has been given to {listed(list(map(cast.name, seats)))} already.")
        return Reveal(table, (*new, REFEREE), tuple(map(cast.name, new)), time.time())

    def _worded(self, entry: Entry, wording: Wording) -> Entry:
        title, text = str(_TITLE.parse(wording.title)), str(_TEXT.parse(wording.text))
        markup.check_cost(text)
        self._posts.pictures.check(markup.pictures_in(text))
        entry = replace(entry, title=title, text=text, revision=new_id())
        if entry.kind is EntryKind.NPC:
            return self._npc(entry, wording)
        if wording.values:
            raise BadInput("Only an NPC has values.")
        if entry.kind is EntryKind.POST:
            speaker, thread = str(_SPEAKER.parse(wording.speaker)), self._posts.thread(wording.thread)
            entry = replace(entry, speaker=speaker, thread=thread.id)
        if entry.kind is EntryKind.HANDOUT:
            _check_handout(title, text)
        if not (title or text):
            raise BadInput("There is nothing to keep. Write something first.")
        return replace(entry, title=title or first_words(text))

    def _npc(self, entry: Entry, wording: Wording) -> Entry:
        if wording.title:
            raise BadInput("An NPC takes no title: its values name it.")
        values, form = fields.fill(self.npc_fields(), wording.values), self._npc_form()
        name = form.name(values, self._transactions.shelf(self.table())) if form else values.text("name")
        return replace(entry, title=name, values=dict(values))

    def _npc_form(self) -> NpcForm | None:
        return installed_game(self._transactions.store.summary(self._match_id).game).npc_form

    def _at_table(self) -> Posts:
        return self._posts.at(self.table().id)

    def _as_handout(self, entry: Entry | None) -> Handout | None:
        seen = entry.seen_by(self._reader) if entry else None
        return (
            Handout(seen.id, seen.title, seen.text, seen.reveals[0].time) if seen and seen.reveals else None
        )

    def _stored(self, entry_id: str, kind: EntryKind | None = None) -> Entry:
        self._must_be_referee()
        entry = self._store.find(entry_id)
        if entry is None or self._reader.match not in ("", entry.match):
            raise NotFound(
                f"No entry {quoted(entry_id)} in the binder. It may have been published or deleted."
            )
        if kind not in (None, entry.kind):
            raise BadInput(
                f"{quoted(entry.title)} is of the kind {entry.kind}, and that takes the kind {kind}."
            )
        return entry

    def _unchanged(self, entry_id: str, revision: str) -> Entry:
        entry = self._stored(entry_id)
        if entry.revision != revision:
            raise Stale(_CHANGED)
        return entry

    def _must_be_referee(self) -> None:
        if self._reader.seats[0] != REFEREE or self._transactions.store.summary(self._match_id).unrefereed:
            raise NotAllowed("Only the referee has a binder.")


def _prompt_with(match: Match[Any], option: str) -> str:
    return next((prompt.id for prompt in match.prompts(REFEREE) if prompt.option(option)), "")


def _voice(posts: Posts, entry: Entry) -> str:
    """A speaker who is on stage by then has their portrait."""
    npcs = (one for one in posts.voices(entry.thread) if one.voice.kind is VoiceKind.NPC)
    same = (one.id for one in npcs if one.voice.name.casefold() == entry.speaker.casefold())
    return next(same, NAMED) if entry.speaker else ""


def _check_handout(title: str, text: str) -> None:
    if not title:
        raise BadInput("A handout needs a title, which its readers will see.")
    try:
        whole = all(block.names is None for part in (title, text) for block in markup.split(part))
    except BadInput:
        whole = False
    if not whole:
        raise BadInput(
            "A handout's readers see all of it, so it takes no private block, or anything like one. "
            "Put the secret in a handout of its own."
        )
