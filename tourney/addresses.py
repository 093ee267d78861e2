"""Where our servers listen unless the user asks for more, and where other machines find this one."""

import ipaddress

LOOPBACK = "127.0.0.1"


def own_address() -> str:
    """This machine's likeliest address on the local network. Docker and the like take theirs from 172.16/12."""
    import ifaddr  # every bot's process loads this module, for LOOPBACK alone

    found = [ipaddress.ip_address(ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)]
    ranked = sorted(found, key=lambda ip: (ip.is_loopback, ip.is_link_local, str(ip).startswith("172.")))
    return str(ranked[0]) if ranked else LOOPBACK
