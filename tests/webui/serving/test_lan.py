import http.client
import ssl

import ifaddr
import pytest

from tests.webui.kitchen import KnowingReader, serving
from webui.room import Room
from webui.serving.lan import lan_addresses, open_lan


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.3.3", "wlan0": "192.168.1.20"}
    monkeypatch.setattr(
        ifaddr,
        "get_adapters",
        lambda: [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in found.items()],
    )
    return found


def test_the_home_network_comes_first():
    assert lan_addresses() == ("192.168.1.20", "172.17.0.1")


def test_the_certificate_is_kept_until_the_address_changes_and_the_token_for_good(tmp_path, adapters):
    first = open_lan(tmp_path)
    certificate = first.certificate.read_bytes()
    assert open_lan(tmp_path).certificate.read_bytes() == certificate
    adapters["wlan0"] = "192.168.1.21"
    moved = open_lan(tmp_path)
    assert moved.certificate.read_bytes() != certificate
    assert moved.pairing.token == first.pairing.token != open_lan(tmp_path / "other").pairing.token


def test_damaged_files_are_made_afresh_and_served_over_https(tmp_path):
    open_lan(tmp_path).certificate.write_text("damaged")
    (tmp_path / "lan" / "token").write_text("")
    lan = open_lan(tmp_path)
    with serving(Room(KnowingReader, None, tmp_path, lan.pairing), certificate=lan.certificate) as server:
        for token, status in (("", 403), (lan.pairing.token, 200)):
            trusting = ssl.create_default_context(cafile=lan.certificate)
            connection = http.client.HTTPSConnection("127.0.0.1", server.port, context=trusting)
            connection.request("GET", "/api/table", headers={"Authorization": f"Bearer {token}"})
            assert connection.getresponse().status == status
            connection.close()
