"""The addresses by which this server is reached."""

import re
import socket
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
import segno

LOOPBACK = "127.0.0.1"

# Adapters of containers, virtual machines and tunnels, which no phone is on.
_VIRTUAL = re.compile(r"^(docker|br-|bridge|veth|virbr|vbox|vmnet|u?tun|tap|wg|tailscale)|virtual|vpn", re.IGNORECASE)


class Reach(NamedTuple):
    host: str = LOOPBACK  # the one that it listens on
    url: str | None = None  # its public address, behind a proxy
    room: tuple[str, ...] = ()  # the local network's addresses that the host has opened since
    tunnel: str | None = None  # the address of the tunnel that the host has opened

    @property
    def private(self) -> bool:
        """Only this machine can reach it."""
        return not (self.url or self.room or self.tunnel) and is_loopback(self.host)

    def knows(self, authority: str) -> bool:
        """Is this `Host` one of ours? Any other name may be a stranger's, made to point here (DNS rebinding)."""
        return _knows(self, authority)

    def for_others(self, origin: str) -> str:
        """The address to hand to other people, given the one that the asker uses."""
        if public := self.url or self.tunnel:
            return public
        asked = urlsplit(origin)
        if self.private or not is_loopback(asked.hostname or ""):
            return origin
        host = next(iter(lan_addresses()), None) if is_everywhere(self.host) else (*self.room, self.host)[0]
        return origin_of(host, asked.port or 80) if host else origin


def _host_of(authority: str) -> str:
    try:
        parts = urlsplit(f"//{authority}")
        parts.port  # noqa: B018 - reading it checks it
    except ValueError:
        return ""
    return (parts.hostname or "").removesuffix(".")


def origin_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _is_address(host: str) -> bool:
    with suppress(ValueError):
        return bool(ip_address(host))
    return False


def is_loopback(host: str) -> bool:
    return host == "localhost" or (_is_address(host) and ip_address(host).is_loopback)


def is_everywhere(host: str) -> bool:
    return _is_address(host) and ip_address(host).is_unspecified


@lru_cache(maxsize=32)
def _knows(reach: Reach, authority: str) -> bool:
    name, machine = _host_of(authority), socket.gethostname().lower()
    public = urlsplit(reach.url or reach.tunnel or "").hostname or "localhost"
    own = ("localhost", machine, machine.partition(".")[0] + ".local", reach.host.lower(), public)
    return _is_address(name) or name in own


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be on the room's network first."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (is_loopback(ip.ip) or ip_address(ip.ip).is_link_local)
    ]
    return [address for _virtual, _unusual, address in sorted(found)]


def qr(link: str) -> segno.QRCode:
    return segno.make_qr(link, error="l")


def shown(link: str) -> dict[str, str]:
    """A link, with its QR code unless no camera could read it."""
    readable = len(link.encode()) < 1_000
    return {"link": link, "qr": qr(link).svg_data_uri(light="#fff", omitsize=True) if readable else ""}
