"""In random campaigns, nothing private reaches a wrong reader, and no sign that it is there.

`DICEHALL_SECRECY_CAMPAIGNS=50` plays fifty campaigns in place of one.
"""

import base64
import difflib
import json
import os
import re
import time
from random import Random
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from dicehall.hall.calls.outbox import Reason
from dicehall.web.app import create_app
from dicehall.web.render import templating
from dicehall.web.security.limits import Limits
from dicehall.web.security.network import NetworkAccess
from tests.hall.calls.fixtures import ntfy, only_loopback
from tests.secrecy.campaign import Campaign
from tests.secrecy.deeds import EVERY_DEED, Deeds
from tests.secrecy.looking import Looking, Streams, told
from tests.secrecy.model import REFEREE, Spot
from tests.secrecy.routes import API, routes

__all__ = ["ntfy", "only_loopback"]

CAMPAIGNS = int(os.environ.get("DICEHALL_SECRECY_CAMPAIGNS", "1"))
ORIGIN = "https://dice.test"
UNLIMITED = Limits(requests_a_minute=10**9, starts_an_hour=10**9, messages_a_minute=10**9)
MARKER = re.compile(r"zq[0-9a-f]{10}")

WHOLE_STORY = tuple(f"{API}/seat/{route}" for route in ("posts", "search", "export", "book"))
"""Each of these gives all the posts that its reader may read."""

OWNERS = {"/tables", "/owner", "/owner/sharing"} | {
    f"{API}/{route}" for route in ("call-requests", "matches", "matches/{id}")
}
"""These are for whoever runs the server, and are refused to every reader. Any other must answer somebody."""

FOR_FIGHTS = {"/t/{match_id}/{seat}/practice"}
"""No scene of this campaign has two sides. `tests/hall/records/test_practice.py` tries its secrets."""

FOR_CAREERS = {
    *(f"/t/{{match_id}}/{{seat}}/career{part}" for part in ("", "/share", "/picture.png")),
    *(f"/watch/career/{{token}}{part}" for part in ("", "/picture.png")),
    f"{API}/seat/career",
}
"""This campaign's game has no career. `test_careers.py` tries these."""


@pytest.fixture(autouse=True)
def exact_times(monkeypatch):
    """A page says to the millisecond how long ago a thing was, by a clock that stands still."""
    monkeypatch.setattr(templating, "time", SimpleNamespace(**vars(time) | {"time": lambda: 2.0**32}))
    monkeypatch.setattr(templating, "_SPANS", ((0.001, "millisecond"),))


class Trial:
    """`answered` has the routes that have given somebody more than a refusal. `faults` are by route."""

    def __init__(self, campaign):
        self.campaign, self.model, self.random = campaign, campaign.model, campaign.random
        self.streams = Streams(campaign.client.app.state.site)
        self.answered, self.done_unseen, self.faults, self._streams_of = set(), set(), {}, {}

    def play(self, count):
        for deed in self.random.choices([*EVERY_DEED, *[Deeds.write] * 6], k=count):
            Deeds(self.campaign).attempt(deed)

    def watch(self, reader):
        """Look at everything, do all that can be done behind their back, and look again."""
        looking = Looking(self.campaign, reader, reader.seats)
        requests = looking.requests()
        # The table is told of the referee's backup, so the second look would differ for it.
        aloud = [one for one in requests if "backup" in one.address and one.seat.id == REFEREE]
        self._look(looking, aloud)
        requests = [one for one in requests if one not in aloud]
        self.campaign.elsewhere["first"].post("/seat/messages", text="This table is the latest to change.")
        self.streams.opened.clear()
        before, calls, streams = self._look(looking, requests), looking.calls(), list(self.streams.opened)
        self._check_arrival(reader, before)
        self._check_calls(reader, *calls)
        for deed in self.random.sample(EVERY_DEED, len(EVERY_DEED)):
            if Deeds(self.campaign, reader).attempt(deed):
                self.done_unseen.add(deed)
                if said := told(streams):
                    self._fault("a stream", reader, f"it spoke after {deed.__name__}: {said[:300]}")
        for request, text in self._look(looking, requests).items():
            self._compare(request.route, reader, f"{request} changed", before[request], text)
        self._compare("calls", reader, "they changed", repr(calls), repr(looking.calls()))
        self._check_guesses(looking)
        self._check_streams(reader, streams)
        self._streams_of[reader] = streams
        self.report()

    def trespass(self, reader):
        looking = Looking(self.campaign, reader, reader.seats)
        self._look(looking, looking.trespasses())

    def shut_out(self, reader, seats):
        """Their old token, browser and streams give nothing, and no call tells them of a post."""
        self._check_secrets("a stream", reader, told(self._streams_of.get(reader, ())))
        looking = Looking(self.campaign, reader, seats[-1:])
        self._look(looking, looking.requests())
        if said := looking.calls()[1]:
            self._fault("calls", reader, said)

    def report(self):
        if self.faults:
            pytest.fail("\n\n".join(self.faults.values()), pytrace=False)

    def _look(self, looking, requests):
        seen = {request: looking.fetch(request) for request in requests}
        for request, text in seen.items():
            self._check_secrets(request.route, looking.reader, text, request)
            if request.route.startswith("/watch/") and self._markers(text):
                self._fault(request.route, looking.reader, f"{request} tells anybody {self._markers(text)}")
            if text.startswith("5"):
                self._fault(request.route, looking.reader, f"{request} failed")
            elif text[0] in "23":
                self.answered.add(request.route)
            if request.route == f"{API}/seat/log" and text.startswith("200"):
                numbers = [event["number"] for event in json.loads(text.partition("\n\n")[2])]
                if numbers != list(range(numbers[0], numbers[-1] + 1)):
                    self._fault(request.route, looking.reader, f"there are gaps in {numbers}")
        return seen

    def _check_secrets(self, route, reader, text, request=""):
        """What the reader put in the address may come back."""
        leaked = [one for one in self._markers(text) if not self.model.may_read(reader, one)]
        leaked = [one for one in leaked if one not in str(request) or self._has_file(text, one)]
        leaked += [one for one, holders in self.model.tokens.items() if reader not in holders and one in text]
        if leaked:
            at = text.find(leaked[0])
            self._fault(route, reader, f"{request} holds {leaked}: {text[max(at - 300, 0) : at + 100]}")

    def _markers(self, text):
        pictures = (one for one in self.model.pictures if one in text or self._has_file(text, one))
        return {*MARKER.findall(text), *pictures} & self.model.shown.keys()

    def _has_file(self, text, picture):
        file = self.model.pictures.get(picture)
        forms = (file, base64.b64encode(file), base64.urlsafe_b64encode(file)) if file else ()
        return any(form.decode("latin-1") in text for form in forms)

    def _check_arrival(self, reader, seen):
        model = self.model
        words = {marker for marker in model.shown if marker not in model.pictures}
        for route in (*WHOLE_STORY, ""):
            got = set(MARKER.findall("".join(text for one, text in seen.items() if route in ("", one.route))))
            reads = model.reads_in_a_post if route else model.reads
            due = {marker for marker in words if reads(reader, marker)}
            if route.endswith("search"):
                due &= {part.words for post in model.posts for part in post.parts}
            if due - got:
                self._fault(f"{route} (arrival)", reader, f"it lacks {due - got}")
        files = [text for one, text in seen.items() if "pictures/" in one.route]
        for picture in model.pictures:
            if model.reads(reader, picture) and not any(self._has_file(text, picture) for text in files):
                self._fault("pictures (arrival)", reader, f"{picture} was not given")

    def _check_calls(self, reader, calls, said):
        self._check_secrets("calls", reader, said)
        called = {call.about for call in calls if call.reason is Reason.NAMED}
        due = {post for post, named in self.model.named if named is reader}
        if called != due:
            self._fault("calls", reader, f"they were called to {called - due}, and not to {due - called}")

    def _check_guesses(self, looking):
        for name, made_up, real, unreal in looking.guesses():
            got, wanted = looking.fetch(real).replace(name, made_up), looking.fetch(unreal)
            self._compare(real.route, looking.reader, f"{real} is not as for what never was", wanted, got)

    def _check_streams(self, reader, streams):
        """Those that were opened before go on, through whatever is done next."""
        self.play(8)
        seat = next(one for one in self.campaign.referee.seats if one.table == reader.seats[-1].table)
        marker = self.campaign.marker()
        self.campaign.call(seat, "POST", "/seat/posts", {"text": marker})
        self.model.show(marker, Spot(None, seat.table, live=True))
        said = told(streams)
        self._check_secrets("a stream", reader, said)
        if marker not in said:
            self._fault("a stream (arrival)", reader, "it lacks a post for everybody")

    def _compare(self, route, reader, what, wanted, got):
        if wanted != got:
            pieces = (re.split(r"\n|(?<=[,>])", text) for text in (wanted, got))
            changes = (line[:200] for line in difflib.unified_diff(*pieces, n=2, lineterm=""))
            self._fault(route, reader, f"{what}:\n" + "\n".join(list(changes)[2:20]))

    def _fault(self, route, reader, what):
        self.faults.setdefault(route, f"{route}, for {reader.name}: {what}")


@pytest.mark.parametrize("seed", range(CAMPAIGNS))
def test_no_secret_and_no_sign_of_one_reaches_a_wrong_reader(hall, ntfy, seed):
    app, random = create_app(hall, NetworkAccess(public_url=ORIGIN), UNLIMITED), Random(seed)
    with TestClient(app, base_url=ORIGIN) as client:
        campaign = Campaign(hall, client, random)
        trial, (leaver, loser, stayer) = Trial(campaign), random.sample(campaign.members, 3)
        for deed in (Deeds.open_thread, Deeds.open_thread, Deeds.fill_binder, Deeds.reveal):
            Deeds(campaign).attempt(deed)
        trial.play(25)
        first, second = random.sample([campaign.shared, campaign.spectator], 2)
        for reader in (campaign.guest, leaver, first):
            trial.watch(reader)
        campaign.next_scene()
        trial.play(10)
        retired_from, (heir, lost) = campaign.retire(leaver), campaign.replace_link(loser)
        for reader in (campaign.guest, random.choice([heir, stayer]), second):
            trial.watch(reader)
        Deeds(campaign).fill_binder()
        trial.watch(campaign.referee)
        trial.shut_out(leaver, retired_from)
        trial.shut_out(loser, lost)
        for reader in (stayer, campaign.guest):
            trial.trespass(reader)
    trial.report()
    if seed == 0:
        assert {route.path for route in routes(app)} - trial.answered == OWNERS | FOR_FIGHTS | FOR_CAREERS
        assert set(EVERY_DEED) - trial.done_unseen == set()
