"""Choosing the address that phones are given, and telling of a change."""

import asyncio
import html
import re

import ifaddr
import pytest
import zxingcpp
from PIL import Image

from companion.commands import serve
from companion.server import network, watchdog
from companion.server.laptop import Laptop
from companion.server.network import ServerLocation
from tests.serving import wait_for
from tests.visitor import Visitor


def adapters(**by_name):
    return [
        ifaddr.Adapter(
            name, name, [ifaddr.IP(ip, 24, name), ifaddr.IP(("fe80::1", 0, 0), 64, name)]
        )
        for name, ip in by_name.items()
    ]


LINUX = adapters(lo="127.0.0.1", docker0="172.17.0.1", tun0="10.8.0.2", wlp3s0="192.168.1.20")


@pytest.mark.parametrize(
    ("found", "best"),
    [
        (LINUX, "192.168.1.20"),
        (adapters(utun3="10.1.1.1", bridge100="192.168.64.1", en0="172.20.10.2"), "172.20.10.2"),
        (adapters(virbr0="192.168.122.1", tailscale0="100.70.1.1", eth0="10.0.0.5"), "10.0.0.5"),
        (adapters(eth0="192.168.0.2", wlan0="10.0.0.5"), "10.0.0.5"),
        (adapters(wlan0="169.254.3.3", odd="100.64.0.9", odd2="192.168.4.4"), "192.168.4.4"),
        (
            adapters(
                **{
                    "Hyper-V Virtual Ethernet Adapter": "172.22.0.1",
                    "Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1",
                    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
                    "TAP-Windows Adapter V9": "10.8.0.6",
                    "Intel(R) Wi-Fi 6 AX201 160MHz": "192.168.178.30",
                }
            ),
            "192.168.178.30",
        ),
    ],
)
def test_the_home_network_ranks_first(found, best):
    assert network.rank(found)[0].host == best


@pytest.fixture
def on_wi_fi(tmp_path, monkeypatch):
    """An app that believes it listens everywhere, on made-up adapters. Nothing is bound."""
    found = list(LINUX)
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    laptop = Laptop.open(tmp_path, ServerLocation("0.0.0.0", 2020))
    yield Visitor.of_app(laptop.create_app()).sign_in(laptop.keys.household), found, laptop
    laptop.close()


def test_the_home_page_offers_the_other_addresses_and_follows_a_change(on_wi_fi):
    parent, found, _ = on_wi_fi
    page = html.unescape(parent.get("/").text)
    assert "http://192.168.1.20:2020" in page
    assert re.findall(r'href="\?address=([\d.]+)', page) == ["10.8.0.2", "172.17.0.1"]
    assert "http://10.8.0.2:2020" in parent.get("/?address=10.8.0.2").text
    assert "elsewhere" not in parent.get("/connect?address=elsewhere").text.split("data-refresh")[0]
    found[:] = adapters(wlan0="192.168.7.7")
    assert "http://192.168.7.7:2020" in parent.get("/?address=10.8.0.2").text
    found.clear()
    assert "Only this computer" in parent.get("/").text


def test_a_game_shared_from_the_laptop_s_own_browser_gets_the_wi_fi_address(on_wi_fi):
    parent, _, _ = on_wi_fi
    game = parent.start()
    assert f"http://table.test{game}" in parent.get(f"{game}/share").text
    own = parent.get(f"{game}/share", headers={"Host": "127.0.0.1:2020"})
    assert f"http://192.168.1.20:2020{game}" in own.text


def test_the_terminal_is_told_when_the_address_changes(on_wi_fi, monkeypatch):
    _, found, laptop = on_wi_fi
    looks = []
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: looks.append(1) or found)

    async def move_networks():
        told = asyncio.Event()
        alarms = watchdog.Alarms(told.set, None, None)
        watching = asyncio.create_task(watchdog.watch(laptop, None, alarms, 0.01))
        await asyncio.to_thread(wait_for, lambda: len(looks) >= 3)
        was_told_early = told.is_set()
        found[:] = adapters(wlan0="192.168.7.7")
        await asyncio.wait_for(told.wait(), 10)
        watching.cancel()
        return was_told_early

    assert not asyncio.run(move_networks())


def test_the_terminal_s_qr_code_scans():
    link = "http://192.168.1.20:2020/?key=abcdefghijklmnopqrstuv"
    lines = re.sub(r"\x1b\[[\d;]*m", "", serve.qr_code(link)).splitlines()
    rows = [[0 if c in half else 255 for c in line] for line in lines for half in ("▀█", "▄█")]
    picture = Image.frombytes("L", (len(rows[0]), len(rows)), bytes(v for row in rows for v in row))
    enlarged = picture.resize((picture.width * 6, picture.height * 6), Image.Resampling.NEAREST)
    assert zxingcpp.read_barcode(enlarged).text == link
