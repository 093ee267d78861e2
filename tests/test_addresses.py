import ifaddr
import pytest

from tourney.addresses import Hosting, own_address
from tourney.errors import InputError
from tourney.files.validation import structure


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


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (" HTTPS://Lab.Example.org:443/ ", "https://lab.example.org"),
        ("http://[::1]:8000/a/B/", "http://[::1]:8000/a/B"),
        ("https://bücher.example/~lab", "https://xn--bcher-kva.example/~lab"),
        ("", None),
    ],
)
def test_a_public_url_is_kept_as_a_browser_writes_it(typed, plain):
    assert Hosting(port=1, public_url=typed).public_url == plain


@pytest.mark.parametrize(
    ("options", "words"),
    [
        *(
            ({"public_url": url}, "must be like")
            for url in (
                "a.org",
                "ftp://a.org",
                "https://a.org/?x",
                "https://me@a.org",
                "https://a.org:x",
                "http://a//b",
            )
        ),
        ({"public_url": "https://a.org"}, "needs port"),
        ({"public_url": "https://a.org", "port": 1, "host": "0.0.0.0"}, "give certificate, or trusted-proxy"),
        ({"public_url": "https://a.org", "port": 1, "trusted_proxy": "0.0.0.0/0"}, "every address"),
        ({"public_url": "https://a.org", "port": 1, "trusted_proxy": "caddy"}, "addresses or networks"),
        ({"public_url": "http://a.org", "certificate": "c.pem"}, "must begin with https"),
        ({"trusted_proxy": "10.0.0.1"}, "needs public-url"),
        ({"certificate": "c.pem", "host": "0.0.0.0"}, "needs public-url"),
        ({"certificate_key": "k.pem"}, "does nothing"),
    ],
)
def test_hosting_that_cannot_work_is_refused(options, words):
    with pytest.raises(InputError, match=words):
        structure(options, Hosting)
