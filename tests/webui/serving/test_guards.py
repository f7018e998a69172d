import re

import pytest

from tests.webui.kitchen import STEAL
from tests.webui.player import Player
from webui.serving.pairing import Pairing

TOKEN = "t" * 32


@pytest.fixture
def paired(tmp_path):
    player = Player(tmp_path, Pairing(TOKEN, ("192.0.2.7",)))
    yield player
    player.room.close()


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example", "127.0.0.1.example:80", "192.0.2.7"])
def test_a_foreign_host_is_refused(player, host):
    assert player.client.get("/api/table", headers={"Host": host}).status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "null"},
        {"Origin": "http://localhost:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_a_write_from_another_site_is_refused(player, headers):
    assert player.client.post("/api/position", json={"text": STEAL}, headers=headers).status_code == 403
    assert player.table["board"] is None


def test_the_page_may_load_nothing_from_elsewhere(player):
    policy = player.client.get("/").headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert {source for rule in policy.split(";") for source in rule.split()[1:]} == {"'self'", "'none'"}


@pytest.mark.parametrize("query", ["", "?token=", "?token=wrong", "?token=%C3%A9"])
def test_without_the_token_no_route_answers(paired, query):
    for rule in paired.client.application.url_map.iter_rules():
        path = re.sub("<.*?>", "0", rule.rule)
        for method in rule.methods:
            assert paired.client.open(path + query, method=method).status_code == 403, (method, path)


def test_the_link_pairs_a_device(paired):
    phone = {"base_url": "https://192.0.2.7:8052"}
    response = paired.client.get(f"/?token={TOKEN}", **phone)
    assert response.location == "/"
    assert all(flag in response.headers["Set-Cookie"] for flag in ("Secure", "HttpOnly", "SameSite"))
    assert f"https://192.0.2.7:8052/?token={TOKEN}" in paired.client.get("/", **phone).text
    assert paired.client.get("/api/pairing/0", **phone).mimetype == "image/svg+xml"
    assert paired.client.get("/api/pairing/1", **phone).status_code == 404
