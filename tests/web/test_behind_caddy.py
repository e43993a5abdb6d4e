"""The manual's recipe for a server, with the real Caddy, on loopback."""

import os
import re
import shlex
import ssl
import subprocess
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from dicehall.web.security.limits import Limits
from tests.docs.pages import DOCS
from tests.web.browsing import NO_BROWSER, find_browser, lacking, program, sit, take_default
from tests.web.conftest import PATIENCE_MS
from tests.web.serving import OpenServer, free_port, stop, until

HOST = "dice.test"
URL = f"https://{HOST}"

# Caddy signs its own certificate, and touches nothing outside its folder and loopback.
_ALONE = """{{
	admin off
	local_certs
	skip_install_trust
	ocsp_stapling off
	default_bind 127.0.0.1
	http_port {http}
	https_port {https}
}}
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    caddy, folder = program("caddy", "caddy"), tmp_path_factory.mktemp("caddy")
    recipe = (DOCS / "hosts/server.md").read_text("utf-8")
    recipe = recipe.replace("dice.example.org", HOST).replace("8642", str(free_port()))
    options = shlex.split(re.search(r"^sudo dicehall service install --system (.*)", recipe, re.MULTILINE)[1])
    with ExitStack() as stack:
        server = stack.enter_context(OpenServer(folder / "hall", *options))
        owners_link, http, https = server.owners_link(), free_port(), free_port()
        caddyfile = re.search(r"```caddyfile\n(.*?)```", recipe, re.DOTALL)[1]
        (folder / "Caddyfile").write_text(_ALONE.format(http=http, https=https) + caddyfile)
        output = stack.enter_context((folder / "caddy.txt").open("w"))
        environment = {"HOME": str(folder), "PATH": os.defpath}
        stack.callback(stop, subprocess.Popen([caddy, "run"], cwd=folder, env=environment, stderr=output))
        root = folder / ".local/share/caddy/pki/authorities/local/root.crt"
        trust = until(lambda: ssl.create_default_context(cafile=root), OSError)

        def request(method, path, source="127.0.0.1", headers=(), **options):
            """As from another machine, whose address is `source`, and with the certificate checked."""
            with httpx.Client(
                transport=httpx.HTTPTransport(trust, local_address=source), timeout=60
            ) as client:
                return client.request(
                    method,
                    f"https://127.0.0.1:{https}{path}",
                    headers={"Host": HOST, **dict(headers)},
                    extensions={"sni_hostname": HOST},
                    **options,
                )

        until(lambda: request("GET", "/").is_success, httpx.TransportError)
        yield SimpleNamespace(
            hall=server.hall, owners_link=owners_link, http=http, https=https, request=request
        )


@pytest.fixture
def pages(site):
    """Two browsers, which find that name at Caddy's port and no other name at all."""
    path, faults = find_browser() or lacking(NO_BROWSER), []
    names = f"--host-resolver-rules=MAP {HOST}:443 127.0.0.1:{site.https}, MAP * ~NOTFOUND"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        arguments = ["--disable-gpu", "--disable-quic", "--no-proxy-server", names]
        browser = playwright.chromium.launch(executable_path=path, args=arguments)
        pages = [browser.new_page(ignore_https_errors=True, reduced_motion="reduce") for _ in range(2)]
        for page in pages:
            page.set_default_timeout(PATIENCE_MS)
            page.on("pageerror", faults.append)
        yield pages
        browser.close()
    assert not faults


def test_the_owner_invites_a_friend_and_they_play_to_the_end(site, pages):
    owner, friend = pages
    frames = []
    friend.on("websocket", lambda socket: socket.on("framereceived", lambda _: frames.append(socket.url)))
    friend.goto(URL)
    expect(friend.get_by_text("Play now")).to_have_count(0)

    assert site.owners_link.startswith(f"{URL}/")
    owner.goto(site.owners_link)
    owner.click("[data-game=risus-mechs] >> text=Set up")
    owner.select_option("[name='s.second.role']", "away")
    owner.click("text=Start the game")
    invitation = owner.locator("[data-seat=second] [readonly]").input_value()
    assert invitation.startswith(f"{URL}/join#")
    owner.click("[data-close]")
    sit(friend, invitation)

    for speaker, hearer, words in ((owner, friend, "Ready?"), (friend, owner, "Quite.")):
        speaker.fill("[name=text]", words)
        speaker.press("[name=text]", "Enter")
        expect(hearer.locator("#log")).to_contain_text(words)
    match_id = re.search(r"/t/(\w+)/", owner.url)[1]
    while not (summary := site.hall.summary(match_id)).outcome:
        seat, page = ("first", owner) if "first" in summary.awaited else ("second", friend)
        prompt = site.hall.chair(match_id, seat).snapshot().prompts[0]
        page.wait_for_selector(f".prompt[data-shown][data-key='{prompt.id}']")
        take_default(page)
        until(lambda: site.hall.summary(match_id) != summary)
    for page, seat in ((owner, "first"), (friend, "second")):
        ending = site.hall.chair(match_id, seat).snapshot().ending
        expect(page.locator(".ending")).to_contain_text(ending.text)
        assert {(cookie["secure"], cookie["httpOnly"]) for cookie in page.context.cookies()} == {(True, True)}
    assert frames and all(url.startswith(f"wss://{HOST}/") for url in frames)


def test_plain_http_is_sent_on_to_https(site):
    answer = httpx.get(f"http://127.0.0.1:{site.http}/rules", headers={"Host": HOST}, trust_env=False)
    assert answer.is_redirect
    assert re.fullmatch(rf"{URL}(:{site.https})?/rules", answer.headers["location"])


def test_a_stranger_starts_nothing_though_caddy_calls_from_loopback(site):
    assert site.request("POST", "/play/risus").status_code == 403


def test_each_visitor_is_limited_by_their_own_address(site):
    token = site.owners_link.partition("#")[2]

    def start(source, claims):
        headers = {"Authorization": f"Bearer {token}", "X-Forwarded-For": claims}
        return site.request(
            "POST", "/api/v1/games/risus-mechs/convert", source, headers, files={"files": ("a.txt", b"?")}
        ).status_code

    answers = (start("127.0.0.2", f"127.0.1.{n}") for n in range(2 * Limits().starts_an_hour))
    assert 429 in answers
    assert start("127.0.0.3", "127.0.0.2") != 429
