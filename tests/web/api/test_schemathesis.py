"""Requests made up from the OpenAPI description, with real tokens, get only the answers that it describes."""

from contextlib import suppress

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.control import SkipTest
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from dicehall.hall.calls import push
from dicehall.hall.catalogue import game_ids
from dicehall.web.security import time_limits

EXAMPLES = {GenerationMode.POSITIVE: 12, GenerationMode.NEGATIVE: 4}
CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]
TAGS = (
    "binder",
    "pictures",
    "catalogue",
    "variants",
    "matches",
    "seat",
    "posts",
    "book",
    "referee",
    "people",
    "calls",
    "characters",
    "library",
    "odds",
    "deleted",
    "finished",
    "careers",
    "adventures",
)
ENDLESS = "/seat/events"


def with_real_names(case, real):
    """Made-up names are refused at the door, so these let a request reach what is behind it."""
    for part in (case.path_parameters, case.query, case.body):
        if isinstance(part, dict):
            part.update({key: real[key] for key in part.keys() & real.keys()})


@pytest.mark.parametrize("mode", GenerationMode)
@pytest.mark.parametrize("tag", TAGS)
def test_no_request_meets_a_server_error(api, tag, mode, monkeypatch):
    monkeypatch.setattr(time_limits, "SECONDS", 0.02)
    description = api.get("/openapi.json")
    assert {one["tags"][0] for path in description["paths"].values() for one in path.values()} == set(TAGS)
    schema = schemathesis.openapi.from_dict(description).include(tag=tag).exclude(path=ENDLESS)
    statuses = [status for found in schema.get_all_operations() for status in exercise(api, found.ok(), mode)]
    assert statuses and 401 not in statuses
    assert min(statuses) < 300 or mode is GenerationMode.NEGATIVE


def exercise(api, operation, mode):
    seats, statuses = api.start(), []
    seat = seats["referee" if operation.path.startswith("/referee") else "first"]
    match, prompt = seat.get("/seat")["match"]["id"], seats["first"].awaited()["id"]
    real = {"prompt": prompt, "seat": "second", "id": "risus-task" if "odds" in operation.path else match}
    if operation.path.startswith("/group"):
        seat = api.seated(api.post("/campaigns", game="risus", name="Saga"))["referee"]
        invitation = seat("PUT", "/group", {})["invitation"]["token"]
        api.bearing(api.post("/people", name="One")["token"]).post("/me/groups", token=invitation)
        real["id"] = seat.get("/group")["members"][0]["id"]
    if "finished" in operation.definition.raw["tags"]:
        seat = api.start("risus-mechs", players={"*": {"kind": "bot", "bot": "plain"}})["referee"]
    if "careers" in operation.definition.raw["tags"]:
        seat = api.seated(api.post("/campaigns", game="tnt-mecha", name="War", career=True))["players"]
    if "calls" in operation.definition.raw["tags"]:
        api.client.app.state.site.hall.calls.channels.save(push.channel())
    if "posts" in operation.definition.raw["tags"]:
        thread = seats["referee"].post("/referee/threads", title="Cellar", readers=["first"])["id"]
        real |= {"post": seat.post("/seat/posts", text="Hello")["id"], "thread": thread, "voice": ""}
    # The quickest game to rate and simulate.
    games = ["risus-mechs"] if operation.path.startswith("/odds") else game_ids()

    @settings(
        max_examples=EXAMPLES[mode],
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(generation_mode=mode), st.sampled_from([*games, *games, None]))
    def attempt(case, game):
        if game:
            with_real_names(case, {**real, "game": game})
        request = requests.Request(**case.as_transport_kwargs(base_url="http://localhost/api/v1")).prepare()
        token = api.post("/people", name="One")["token"] if operation.path.startswith("/me") else seat.token
        headers = {**request.headers, "Authorization": f"Bearer {token}"}
        answer = api.client.request(request.method, request.url, content=request.body, headers=headers)
        statuses.append(answer.status_code)
        case.validate_response(answer, checks=CHECKS)

    with suppress(Unsatisfiable, SkipTest):  # a route that takes nothing has no wrong requests
        attempt()
    return statuses
