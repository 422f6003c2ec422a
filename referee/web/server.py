"""Serves the app on the home network, and works out the address to give to phones."""

import errno
import gc
import ipaddress
import logging
import os
import re
import select
import socket
from typing import Any

import ifaddr
import waitress

from referee.base.english import quoted
from referee.base.errors import RefereeError
from referee.base.limits import MAX_FILE_BYTES

EVERYWHERE = "0.0.0.0"

# The names of adapters that a phone cannot reach: containers, virtual machines, VPNs and mobile data.
_VIRTUAL = re.compile(
    r"^(br-|bridge\d|wg|zt|tap|ppp|ipsec|awdl|llw|ham|lx[cd]|cni|flannel|ccmni)|docker|podman|veth|virbr|vbox"
    r"|vmnet|tun|rmnet|virtual|hyper-v|tailscale|wireguard|zerotier|vpn|nordlynx|bluetooth"
)
_WIFI = re.compile(r"^(wl|en0$)|wi-?fi|wireless|802\.11")
_USUAL_AT_HOME = ipaddress.ip_network("192.168.0.0/16")
_PRIVATE = (_USUAL_AT_HOME, ipaddress.ip_network("10.0.0.0/8"), ipaddress.ip_network("172.16.0.0/12"))


def listen(host: str, port: int) -> socket.socket:
    """Open the port, or say in a sentence why it cannot be opened."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None) or 0
        if code == errno.EADDRINUSE:
            raise RefereeError(
                f"Port {port} is taken. Is the referee already running? If not, choose another with --port."
            ) from None
        cause = os.strerror(code) if code > 0 else "it is not an address of this computer"
        raise RefereeError(f"Cannot listen on {quoted(host)}, port {port}: {cause}.") from None


def addresses(host: str, port: int) -> list[str]:
    """Where the app can be reached, the likeliest for a phone first."""
    if host in (EVERYWHERE, "::", ""):
        names = _own_addresses() or ["localhost"]
    elif ":" in host:
        names = [f"[{host}]"]
    else:
        names = [host]
    return [f"http://{name}:{port}" for name in names]


def _own_addresses() -> list[str]:
    """This computer's IPv4 addresses that another device could use, the likeliest first."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # Android may refuse to list its networks.
        return []
    found = []
    for adapter in adapters:
        for entry in adapter.ips:
            if not isinstance(entry.ip, str):  # ifaddr gives an IPv6 address as a tuple.
                continue
            ip = ipaddress.ip_address(entry.ip)
            if not ip.is_loopback and not ip.is_link_local:
                found.append((_drawbacks(adapter.nice_name.lower(), ip), str(ip)))
    return [address for _, address in sorted(found)]


def _drawbacks(adapter: str, ip: ipaddress.IPv4Address | ipaddress.IPv6Address) -> tuple[bool, ...]:
    """The signs that this is not the home network, the weightiest first, for sorting."""
    return (
        bool(_VIRTUAL.search(adapter)),
        not any(ip in block for block in _PRIVATE),
        not _WIFI.search(adapter),
        ip not in _USUAL_AT_HOME,
    )


def serve(app: Any, listener: socket.socket) -> None:
    """Answer requests until the process is stopped."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # Otherwise a full garbage collection would stall a request while it walked every imported module.
    gc.freeze()
    # Each phone holds several connections open. Windows has no poll(), and can watch only 512 sockets.
    has_poll = hasattr(select, "poll")
    waitress.serve(
        app,
        sockets=[listener],
        connection_limit=1000 if has_poll else 500,
        asyncore_use_poll=has_poll,
        # Pairing must see a proxy's headers, or it would take the proxy for a browser on the host.
        clear_untrusted_proxy_headers=False,
        # This is far above the app's own limit, so that a file that is too large gets the app's page.
        max_request_body_size=MAX_FILE_BYTES,
        _quiet=True,
    )
