import ifaddr
import pytest

from tourney.addresses import own_address


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        (["127.0.0.1", "169.254.3.4", "172.17.0.1", ("fe80::1", 0, 2), "192.168.1.7", "10.0.0.2"], "192.168.1.7"),
        (["127.0.0.1", "169.254.3.4", "172.17.0.1"], "172.17.0.1"),
        (["127.0.0.1", "169.254.3.4"], "169.254.3.4"),
        ([], "127.0.0.1"),
    ],
)
def test_the_address_given_to_other_machines_is_the_likeliest_to_reach_this_one(monkeypatch, found, expected):
    adapters = [ifaddr.Adapter("eth", "eth", [ifaddr.IP(address, 24, "eth")]) for address in found]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert own_address() == expected
