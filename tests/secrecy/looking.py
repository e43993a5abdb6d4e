"""All that one reader can fetch: pages, the API, streams and calls."""

import re
import time
from dataclasses import dataclass

from fastapi import Response

from dicehall.errors import BadInput, NotAllowed
from dicehall.hall.calls.messages import message
from dicehall.hall.calls.needs import need_of
from tests.secrecy.model import REFEREE, Seat, Spot
from tests.secrecy.routes import API, routes

_ONCE = re.compile(r'(name=\\?"once\\?" value=\\?")[\w-]+')
_NEXT_DIGIT = str.maketrans("0123456789abcdef", "1234567890bcdefa")
_FAR_OFF = 10**6


@dataclass(frozen=True)
class Request:
    route: str
    address: str
    seat: Seat

    def __str__(self):
        return f"{self.address} from the seat {self.seat.id}"


class Streams:
    """Stands in for the broadcaster's endless answer: it gives the first message, and keeps the source."""

    def __init__(self, site):
        self.opened = []
        site.broadcaster.stream = self._stream

    def _stream(self, match_id, address, news, *rest):
        self.opened.append(stream := _messages(news))
        return Response(next(stream))


def _messages(news):
    try:
        while True:
            yield b"".join(event.encode() for event in news()).decode()
    except (BadInput, NotAllowed) as error:
        yield f"closed: {error}"


def told(streams):
    """What they would send if they were woken now."""
    return "".join(next(stream, "") for stream in streams)


class Looking:
    """One reader's requests. Posts and the like are named from one of their seats, drawn by lot."""

    def __init__(self, campaign, reader, seats):
        self._campaign, self._model, self._random = campaign, campaign.model, campaign.random
        self.reader, self._seats = reader, seats
        self._routes = list(routes(campaign.client.app))
        self._seat = self._random.choice(seats)

    def requests(self):
        found = []
        for seat in self._seats:
            values = self._values(seat)
            for route in self._routes:
                addresses = route.addresses(values) if route.at_a_seat or seat == self._seat else []
                whole = seat == self._seat or route.path in (f"{API}/seat/posts", f"{API}/seat/events")
                found += [Request(route.path, one, seat) for one in addresses[: None if whole else 1]]
            found += self._naming(seat, "thread", self._known(seat)["thread"], f"{API}/seat/posts")
            found += self._naming(seat, "picture", self._model.pictures, f"{API}/seat/pictures/{{picture}}")
        return list(dict.fromkeys(found))

    def trespasses(self):
        """Requests for the referee's seat, with this reader's own token and cookie."""
        seat = Seat(self._campaign.scene, REFEREE, self._seat.token, frozenset())
        values = self._values(self._campaign.referee.seats[-1])
        return [Request(one.path, one.addresses(values)[0], seat) for one in self._routes if one.at_a_seat]

    def guesses(self):
        """Requests that name something hidden, each with its name, and the same for what never was."""
        seat = self._seat
        known = self._known(seat)
        for subject, everything in self._known(None).items():
            hidden = [one for one in everything if one not in known[subject]]
            older = self._random.sample(hidden[:-1], 2) if subject == "words" and hidden[2:] else []
            for name in (*hidden[-1:], *older):
                made_up = name[:-1] + name[-1].translate(_NEXT_DIGIT)
                real, unreal = (self._naming(seat, subject, [one]) for one in (name, made_up))
                yield from ((name, made_up, *pair) for pair in zip(real, unreal, strict=True))

    def fetch(self, request):
        """The status, headers and body, without the random mark that each form is given."""
        seat = request.seat
        headers = {"Authorization": f"Bearer {seat.token}", "Dicehall-Seat": f"{seat.table}/{seat.id}"}
        if not request.address.startswith(API):
            headers = {"Cookie": f"dicehall={self.reader.cookie}"}
        answer = self._campaign.client.get(request.address, headers=headers, follow_redirects=False)
        self._campaign.client.cookies.clear()
        head = "\n".join(f"{name}: {value}" for name, value in answer.headers.items() if name != "set-cookie")
        return f"{answer.status_code}\n{head}\n\n" + _ONCE.sub(r"\1", answer.content.decode("latin-1"))

    def calls(self):
        """Their calls in the outbox, and the message that would be made of those that are still needed."""
        hall, later = self._campaign.hall, time.time() + _FAR_OFF
        if not self.reader.address:
            return [], ""
        address = hall.calls.addresses.get(self.reader.address)
        claim = hall.calls.outbox.claim(address.id, later)
        hall.calls.outbox.release(claim)
        person = hall.people.persons.get(address.person)
        needs = list(
            filter(None, (need_of(hall, call, person, later, in_public=False) for call in claim.due))
        )
        return list(claim.due), repr(message(needs, "", "")) if needs else ""

    def _naming(self, seat, subject, names, path=""):
        values = self._values(seat)
        return [
            Request(route.path, address, seat)
            for name in names
            for route in self._routes
            if path in ("", route.path)
            for address in route.naming(subject, name, values)
        ]

    def _known(self, seat):
        """The names of what a seat may read or, with None, of everything. Oldest first."""
        model = self._model

        def opens(spots):
            return seat is None or any(not spot.owner and spot.opens_to(seat) for spot in spots)

        def sees(picture):
            return opens(model.spots(picture)) or self.reader in model.uploaders[picture]

        words = (part.words for post in model.posts for part in post.parts)
        return {
            "post": [post.id for post in model.posts if opens(post.spots)],
            "thread": [thread.id for thread in model.threads if opens([Spot(thread.to)])],
            "entry": [entry.id for entry in model.entries if opens(entry.spots)],
            "picture": list(filter(sees, model.pictures)),
            "words": [one for one in words if opens(spot for spot in model.spots(one) if spot.live)],
        }

    def _values(self, seat):
        """For each kind of parameter, the latest thing that the seat may read."""
        campaign = self._campaign
        values = {subject: names[-1:] or ["none"] for subject, names in self._known(seat).items()}
        own = [post.id for post in self._model.posts if post.seat == seat and not post.deleted]
        values["post"] = [one for one in own if one in self._known(seat)["post"]][-1:] or values["post"]
        kinds = {entry.kind: entry.id for entry in self._model.entries if entry.opens_to(seat)}
        values["entry"] = list(kinds.values()) or values["entry"]
        prompts = campaign.hall.chair(seat.table, seat.id).snapshot().prompts
        return values | {
            "words": ["said"],
            "token": [campaign.watch_token],
            "match_id": [seat.table],
            "id": [seat.table],
            "seat": [seat.id],
            "game": [campaign.scene],
            "prompt": [prompts[0].id if prompts else "none"],
        }
