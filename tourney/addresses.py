"""Where our servers listen unless the user asks for more, and where other machines find them."""

# ruff: noqa: RUF009  (`_option` makes an attrs field, not a shared default)

import ipaddress
import re
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import attrs

LOOPBACK = "127.0.0.1"
HOSTING_GROUP = "Serving pages"
Network = ipaddress.IPv4Network | ipaddress.IPv6Network

_USUAL_PORTS = {"http": 80, "https": 443}
_PREFIX = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)
_HOST_NAME = re.compile(r"[a-z0-9_.-]+|[0-9a-f:.]+")


def own_address() -> str:
    """This machine's likeliest address on the local network. Docker and the like take theirs from 172.16/12."""
    import ifaddr  # every bot's process loads this module

    found = [ipaddress.ip_address(ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)]
    ranked = sorted(found, key=lambda ip: (ip.is_loopback, ip.is_link_local, str(ip).startswith("172.")))
    return str(ranked[0]) if ranked else LOOPBACK


def _option(help: str, shown: str = "", converter: Any = None) -> Any:
    metadata = {"help": help, "shown": shown, "group": HOSTING_GROUP}
    return attrs.field(default=None, converter=converter, metadata=metadata)


def _unless_empty(value: Any) -> Any:
    """An empty value takes back one that a settings file or a tournament file holds."""
    return None if value in ("", Path()) else value


def _plain_url(typed: str | None) -> str | None:
    """As a browser writes it, and without a final slash."""
    if not (typed := (typed or "").strip()):
        return None
    with suppress(ValueError):
        url = urlsplit(typed)
        name, prefix = (url.hostname or "").encode("idna").decode(), url.path.rstrip("/")
        has_more = url.query or url.fragment or "@" in url.netloc or url.port == 0
        if url.scheme in _USUAL_PORTS and _HOST_NAME.fullmatch(name) and _PREFIX.fullmatch(prefix) and not has_more:
            port = "" if url.port in (None, _USUAL_PORTS[url.scheme]) else f":{url.port}"
            return f"{url.scheme}://{f'[{name}]' if ':' in name else name}{port}{prefix}"
    raise ValueError(
        "public-url must be like https://lab.example.org or https://lab.example.org/tourney, "
        f"with only letters, digits and -._~/ in its path, not {typed!r:.80}"
    )


@attrs.frozen(kw_only=True)
class Hosting:
    """The options of every command that serves pages. With none set, it is plain HTTP, to this machine alone."""

    host: str | None = _option("The address to serve at. 0.0.0.0 opens it to other machines.", LOOPBACK)
    port: int | None = _option("The port to serve at.", "any free one, and after a restart the same")
    public_url: str | None = _option(
        "How links begin, such as https://lab.example.org/tourney. Without --certificate, it is the address of a "
        "reverse proxy that passes requests on to --port.",
        converter=_plain_url,
    )
    certificate: Path | None = _option("Serve HTTPS with the certificate chain in this PEM file.", "", _unless_empty)
    certificate_key: Path | None = _option(
        "The PEM file of the certificate's private key.", "the certificate's own file", _unless_empty
    )
    trusted_proxy: str | None = _option(
        "The addresses or networks of your reverse proxies, with commas between. Only they are believed about who a "
        "request is from.",
        "this machine, given --public-url without --certificate",
        _unless_empty,
    )

    @property
    def proxies(self) -> tuple[Network, ...]:
        """Those whose X-Forwarded-For header is believed."""
        typed = self.trusted_proxy or (f"{LOOPBACK},::1" if self.public_url and not self.certificate else "")
        try:
            return tuple(ipaddress.ip_network(each, strict=False) for each in typed.replace(",", " ").split())
        except ValueError:
            raise ValueError(
                f"trusted-proxy must be addresses or networks, such as 10.0.0.7 or 10.0.0.0/24, not {typed!r:.80}"
            ) from None

    @property
    def prefix(self) -> str:
        """The path of the public URL, such as `/tourney`. It may be empty."""
        return urlsplit(self.public_url or "").path

    def port_to_use(self, last_time: int) -> int:
        """0 is any free one."""
        if self.public_url and not self.port:
            return urlsplit(self.public_url).port or _USUAL_PORTS["https"]
        return self.port or last_time

    def __attrs_post_init__(self) -> None:
        secure = (self.public_url or "").startswith("https:")
        if self.certificate_key and not self.certificate:
            raise ValueError("certificate-key does nothing without certificate")
        if self.trusted_proxy and not self.public_url:
            raise ValueError("trusted-proxy needs public-url, the address at which people reach the proxy")
        if self.proxies and not self.port:
            raise ValueError("public-url needs port, the one to which the proxy passes requests")
        if any(network.prefixlen == 0 for network in self.proxies):
            raise ValueError("trusted-proxy cannot be every address, since anybody could then pose as anybody else")
        if self.certificate and self.public_url and not secure:
            raise ValueError("public-url must begin with https:// when there is a certificate")
        if self.certificate and not self.public_url and self.host in ("0.0.0.0", "::"):
            raise ValueError("certificate needs public-url, so that links have the name that is on the certificate")
        if secure and not (self.certificate or self.trusted_proxy or _is_loopback(self.host or LOOPBACK)):
            raise ValueError(
                "public-url begins with https://, so give certificate, or trusted-proxy for a proxy on another "
                "machine. A proxy on this machine needs no host"
            )


HOSTING_FLAGS = tuple(attrs.fields_dict(Hosting))


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
