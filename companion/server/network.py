"""Which address the phones can reach. Nothing is sent to find out."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

# In this order: a name such as "Microsoft Wi-Fi Direct Virtual Adapter" must count as virtual.
_KINDS = {
    "virtual": r"docker|^br-|^bridge\d|veth|virbr|vbox|virtual|vmnet|vmware|vnic|hyper-v|wsl"
    r"|^lx[cd]|podman|^cni|flannel|^awdl|^llw|bluetooth|loopback",
    "VPN": r"vpn|^u?tun|^tap|^wg|wireguard|wintun|tailscale|zerotier|^zt|^ppp|ipsec|nordlynx"
    r"|anyconnect|cscotun|^gpd|pangp|fortinet|mullvad|proton|warp",
    "Wi-Fi": r"^wl|wi-?fi|wlan|wireless|802\.11|^en0$",
    "wired": r"^eth|^en|ethernet|gbe",
}
_LONGEST_HOST = 253
_BEST_FIRST = ("Wi-Fi", "wired", "other", "VPN", "virtual")
_CARRIER_RANGE = IPv4Network("100.64.0.0/10")  # where Tailscale and its like live
_HOME_RANGES = (IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8"))


class Address(NamedTuple):
    """One of this computer's addresses, and the kind of network that it is on."""

    host: str
    kind: str


class Invitation(NamedTuple):
    """The address that the home page offers to phones, and the others that it could."""

    origin: str
    host: str
    others: list[Address]
    is_reachable: bool


def rank(adapters: Iterable[ifaddr.Adapter]) -> list[Address]:
    """Return this computer's IPv4 addresses, the likeliest to be the home Wi-Fi first."""
    found = {
        Address(str(ip), _kind(adapter.nice_name, ip))
        for adapter in adapters
        for ip in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4)
        if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)
    }
    return sorted(found, key=_preference)


def _connected(adapters: Iterable[ifaddr.Adapter]) -> list[ifaddr.Adapter]:
    """Leave out unplugged adapters, which on Windows keep the address that they last had."""
    import psutil  # not needed when --host names the address

    try:
        down = {name for name, stats in psutil.net_if_stats().items() if not stats.isup}
    except OSError:  # some sandboxes will not tell
        down = set()
    # An address's name is the one that psutil uses. The adapter's own describes its hardware.
    return [each for each in adapters if not any(ip.nice_name in down for ip in each.ips)]


def _kind(adapter_name: str, ip: IPv4Address) -> str:
    kinds = (kind for kind, pattern in _KINDS.items() if re.search(pattern, adapter_name, re.I))
    return next(kinds, "VPN" if ip in _CARRIER_RANGE else "other")


def _preference(address: Address) -> tuple[int, list[bool], str]:
    unlike_home = [IPv4Address(address.host) not in each for each in _HOME_RANGES]
    return _BEST_FIRST.index(address.kind), unlike_home, address.host


def is_this_computer(host: str) -> bool:
    """Say whether a host name only means anything on the computer that uses it."""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


@dataclass(frozen=True)
class ServerLocation:
    """Where the server listens, and so how others get to it. server.json stores its fields."""

    host: str
    port: int
    public_url: str | None = None

    @property
    def listens_everywhere(self) -> bool:
        return self.host in ("0.0.0.0", "::", "")

    @property
    def path(self) -> str:
        """Where a proxy shows the app, such as /family; empty at the root."""
        return urlsplit(self.public_url or "").path.rstrip("/")

    def addresses(self) -> list[Address]:
        """Return at least one address, the best first. They are looked up afresh each time."""
        if not self.listens_everywhere:
            return [Address(self.host, "chosen")]
        return rank(_connected(ifaddr.get_adapters())) or [Address("127.0.0.1", "this computer")]

    def origin(self, host: str | None = None) -> str:
        """Return the start of a link for phones, through the best address unless one is given."""
        if self.public_url:
            return self.public_url
        host = host or self.addresses()[0].host
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    def origin_for(self, visited: str) -> str:
        """Return the start of a link for a device to pass on.

        The address that it `visited` is best, if that can bring another device here too.
        """
        host = urlsplit(visited).hostname or ""
        works_elsewhere = 0 < len(host) <= _LONGEST_HOST and not is_this_computer(host)
        if self.public_url or not works_elsewhere:
            return self.origin()
        return visited.rstrip("/")

    def invitation(self, picked: str | None) -> Invitation:
        """Return the household's way in, through the address that was picked while it exists."""
        addresses = self.addresses()
        chosen = next((each for each in addresses if each.host == picked), addresses[0])
        return Invitation(
            origin=self.origin(chosen.host),
            host=chosen.host,
            others=[] if self.public_url else [each for each in addresses if each != chosen],
            is_reachable=bool(self.public_url) or not is_this_computer(chosen.host),
        )

    def local_origin(self) -> str:
        """Return the start of a link for this computer's browser, good on any Wi-Fi."""
        return self.origin("127.0.0.1" if self.listens_everywhere else self.host)


def household_link(origin: str, key: str) -> str:
    """Return the link that signs a device in to the household."""
    return f"{origin}/?key={key}"
