"""A campaign on an opened server, with a reader of every kind, and the changes to who they are."""

from dataclasses import replace

from dicehall.hall.people.groups import Group
from dicehall.hall.sharing.links import share
from tests.hall.people.grouped import CREW, finish, founded, launch
from tests.secrecy.model import PLAYERS, REFEREE, SPECTATOR, Model, Reader, Seat, Spot
from tests.web.api.calling import PEOPLE, Api

*MEMBERS, UNOWNED = CREW


class Campaign:
    """The `guest` has a link to one seat of the first scene, which the `shared` link opens in every scene."""

    def __init__(self, hall, client, random):
        self.watch_token = "none"
        self.hall, self.client, self.random = hall, client, random
        self.model, self.readers, self.scenes = Model(), [], []
        self.id = founded(hall).campaign
        self.elsewhere = Api(client).start("risus-mechs", players=PEOPLE)
        self.referee = self._person("referee")
        self.members = [self._person(character, character) for character in MEMBERS]
        self.shared, self.spectator, self.guest = map(self._reader, ("shared link", "spectator", "guest"))
        self._take_link(self.referee, self.id, REFEREE)
        self._take_link(self.shared, self.id, PLAYERS)
        self._take_link(self.spectator, self.id, SPECTATOR)
        self._member_ids = {}
        for member in self.members:
            self._member_ids[member.character] = self.ask_to_join(member)
            self.as_referee("PUT", self._path(member), {"plays": [member.character]})
            self._seat(member, self.id)
        self.next_scene()
        self._take_link(self.guest, self.scene, UNOWNED)

    @property
    def scene(self):
        return self.scenes[-1]

    def marker(self):
        marker = f"zq{self.random.getrandbits(40):010x}"
        self.model.show(marker)
        return marker

    def call(self, seat, method, path, json=None, **more):
        """The JSON of an answer of the API, which must be a success."""
        headers = {"Dicehall-Seat": f"{seat.table}/{seat.id}"}
        return Api(self.client, seat.token)(method, path, json, headers=headers, **more)

    def as_referee(self, method, path, json=None):
        return self.call(self.referee.seats[0], method, path, json)

    def sharing(self, seat):
        """Those who sit in the very same seat."""
        return [reader for reader in self.readers if seat in reader.seats]

    def next_scene(self):
        if self.scenes:
            finish(self.hall, self.scene)
            self.watch_token = share(self.hall, self.hall.chair(self.scene, REFEREE))
        self.scenes.append(launch(self.hall, self.id))
        for person in (self.referee, *self.members):
            self._seat(person, self.scene)
        self._take_link(self.shared, self.scene, UNOWNED)
        self._take_link(self.spectator, self.scene, SPECTATOR)

    def ask_to_join(self, person):
        group = Group(self.hall, self.hall.chair(self.id, REFEREE))
        Api(self.client, person.token).post("/me/groups", token=group.invitation.token)
        return group.members[-1].id

    def newcomer(self):
        """Only the referee knows of somebody who asks to join."""
        person = self._person(self.marker())
        self.model.show(person.name, Spot(frozenset({REFEREE})), Spot(None, owner=person))
        self.ask_to_join(person)
        return person

    def retire(self, member):
        """Gives the seats that they have lost."""
        self.as_referee("POST", f"{self._path(member)}/retire")
        self.members.remove(member)
        return self._shut_out(member)

    def replace_link(self, member):
        """Gives whoever has the new link, and the seats that the old one has lost. No notepad passes."""
        ticket = self.as_referee("POST", f"{self._path(member)}/replace-link")["ticket"]
        heir = self._person(f"{member.name} again", member.character)
        Api(self.client, heir.token).post("/people/return", token=ticket)
        self.members[self.members.index(member)] = heir
        heir.seats = [replace(seat, token=heir.token) for seat in member.seats]
        for post in self.model.posts:
            if post.writer is member:
                post.writer, post.seat = heir, replace(post.seat, token=heir.token)
        for uploaders in self.model.uploaders.values():
            uploaders[:] = [heir if one is member else one for one in uploaders]
        return heir, self._shut_out(member)

    def _shut_out(self, member):
        lost, member.seats = member.seats, []
        for spots in self.model.shown.values():
            spots[:] = [spot for spot in spots if spot.owner is not member]
        for uploaders in self.model.uploaders.values():
            uploaders[:] = [one for one in uploaders if one is not member]
        return lost

    def _path(self, member):
        return f"/group/members/{self._member_ids[member.character]}"

    def _reader(self, name, token=""):
        """Each also watches another table, so that there is an order to their tables."""
        reader = Reader(name, f"{self.random.getrandbits(128):032x}", token)
        self.readers.append(reader)
        for link in filter(None, (token, self.elsewhere[SPECTATOR].token)):
            self._follow(reader, link)
        return reader

    def _person(self, name, character=""):
        called = name if name.startswith("zq") else f"Person {len(self.readers)}"
        person = self.hall.people.persons.create(called)
        reader = self._reader(name, self.hall.people.persons.token(person.id))
        reader.character = character
        reader.address = self.hall.calls.ask(person.id, "ntfy").id
        self.model.tokens[reader.token] = [reader]
        return reader

    def _seat(self, person, table):
        own = person.character or REFEREE
        holds = frozenset({own, PLAYERS} if person.character else {own})
        seat = PLAYERS if person.character and table == self.id else own
        person.seats.append(Seat(table, seat, person.token, holds))
        if seat == own:
            self.model.tokens[self.hall.links.token(table, own)] = [self.referee]

    def _take_link(self, reader, table, seat):
        token = self.hall.links.token(table, seat)
        self._follow(reader, token)
        reader.seats.append(Seat(table, seat, reader.token or token, frozenset({seat}), table != self.id))
        if seat != SPECTATOR:
            self.model.tokens.setdefault(token, [self.referee]).append(reader)

    def _follow(self, reader, token):
        cookie = {"Cookie": f"dicehall={reader.cookie}"}
        answer = self.client.post("/join", data={"token": token}, headers=cookie, follow_redirects=False)
        assert answer.status_code == 303, answer.text
        self.client.cookies.clear()
