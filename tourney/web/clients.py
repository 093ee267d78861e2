"""Who a request is from, also behind a proxy, and limits for each such client."""

import ipaddress
from collections import Counter, OrderedDict
from collections.abc import Iterable, Sequence

import trio
from starlette.requests import HTTPConnection

from tourney.addresses import Network
from tourney.rate_limit import TokenBucket

_MOST_REMEMBERED = 20_000


def real_address(peer: str, forwarded_for: Sequence[str], proxies: Sequence[Network]) -> str:
    """Each proxy adds to X-Forwarded-For whom it heard from. What comes before a stranger's entry is their own word."""
    hops = [hop.strip() for header in forwarded_for for hop in header.split(",")]
    address = _parsed(peer)
    while is_proxy(str(address), proxies) and hops and (earlier := _parsed(hops.pop())):
        address = earlier
    return str(address or peer)


def is_proxy(address: str, proxies: Sequence[Network]) -> bool:
    parsed = _parsed(address)
    return parsed is not None and any(parsed in network for network in proxies)


def client_at(address: str) -> str:
    """What limits count by. One IPv6 subscriber has a whole /64 network of addresses to choose from."""
    parsed = _parsed(address)
    return str(ipaddress.ip_network((int(parsed), 64), strict=False)) if parsed and int(parsed) >> 32 else str(parsed)


def client_of(request: HTTPConnection) -> str:
    """Of a request or a websocket. A whole class may be one client, so a limit for each must leave room for one."""
    return client_at(request.client.host if request.client else "")


def with_most(clients: Iterable[str]) -> str:
    """The client that comes most often, which is the one to give way when places run out."""
    return Counter(clients).most_common(1)[0][0]


class Limits:
    """A `TokenBucket` for each key, such as a client or a participant. Memory is bounded, however many there are."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._buckets: OrderedDict[str, TokenBucket] = OrderedDict()

    def allows(self, key: str, cost: float = 1) -> bool:
        bucket = self._buckets.setdefault(key, TokenBucket(self._per_second, self._burst))
        self._buckets.move_to_end(key)
        if len(self._buckets) > _MOST_REMEMBERED:
            self._buckets.popitem(last=False)
        return bucket.allows(trio.current_time(), cost)


def _parsed(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    """Some proxies add the port, and a socket for both families gives IPv4 addresses in the form of IPv6."""
    bare = text[1:].partition("]")[0] if text[:1] == "[" else text.partition(":")[0] if text.count(":") == 1 else text
    try:
        address = ipaddress.ip_address(bare)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
