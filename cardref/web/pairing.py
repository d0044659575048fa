"""Where a phone can find this computer, and the links and QR codes that let it in."""

import re
import sys
from ipaddress import IPv4Address, ip_address, ip_network
from typing import Final

import ifaddr
import segno
from pydantic import BaseModel

_HOME_NETWORKS: Final = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_VIRTUAL: Final = re.compile(r"^(br-|bridge|veth|virbr|u?tun|tap|wg|ppp)|docker|virtual|vmnet|vbox|vpn", re.I)


class Link(BaseModel):
    url: str  # it holds the secret
    qr: str  # an SVG as a data: URL, for an <img>

    @classmethod
    def to(cls, url: str) -> Link:
        return cls(url=url, qr=segno.make_qr(url).svg_data_uri(scale=8, light="#fff"))


class Invitation(BaseModel):
    """For one of the computer's addresses."""

    address: str
    camera: Link
    dashboard: Link

    @classmethod
    def at(cls, address: str, port: int, secret: str) -> Invitation:
        url = f"https://{address}:{port}/pair?key={secret}"
        return cls(address=address, camera=Link.to(url + "&as=camera"), dashboard=Link.to(url))


def print_invitation(invitation: Invitation) -> None:
    """To a terminal only: anything else may be a log, and the link holds the secret."""
    if sys.stderr.isatty():
        print("Scan this to use a phone as the camera:", file=sys.stderr)
        segno.make_qr(invitation.camera.url).terminal(sys.stderr, compact=True)
        print(f"Other screens at home can open {invitation.dashboard.url}", file=sys.stderr)


def is_home_address(text: str) -> bool:
    try:
        address = IPv4Address(text)
    except ValueError:
        return False
    return not (address.is_global or address.is_unspecified)


def home_addresses() -> list[str]:
    """The likeliest first. Never an address on the internet; a VPN's or a container's only if it is all."""
    found = sorted(
        (bool(_VIRTUAL.search(adapter.nice_name)), rank, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        for rank, network in enumerate(_HOME_NETWORKS)
        if isinstance(ip.ip, str) and ip_address(ip.ip) in network
    )
    return list(dict.fromkeys(address for virtual, _, address in found if virtual == found[0][0]))
