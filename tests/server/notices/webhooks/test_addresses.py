"""Addresses are only classified here. Nothing connects to one."""

import threading
from ipaddress import ip_address

import pytest

from server.notices.webhooks import addresses
from tests.support.receiver import dns  # noqa: F401

NOT_PUBLIC = """
    0.0.0.0 10.0.0.1 100.64.0.1 127.0.0.1 127.9.9.9 169.254.0.1 172.16.0.1 192.0.0.192 192.0.2.1
    192.88.99.1 192.168.0.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 ::127.0.0.1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2001::1
    2001:db8::1 2002:7f00:1:: 3fff::1 fc00::1 fe80::1 fec0::1 ff0e::1
"""
PUBLIC = ["11.0.0.1", "172.32.0.1", "2600::1", "64:ff9b::11.0.0.1"]


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_these_are_not_public(address):
    assert not addresses.is_public(ip_address(address))


@pytest.mark.parametrize("address", PUBLIC)
def test_these_are_public(address):
    assert addresses.is_public(ip_address(address))


def test_one_private_address_among_public_ones_spoils_a_name(dns):  # noqa: F811
    url = addresses.parse("https://hooks.test/")
    dns["hooks.test"] = PUBLIC
    assert addresses.checked(url) == PUBLIC
    dns["hooks.test"] = [*PUBLIC, "127.0.0.1"]
    with pytest.raises(addresses.NotPublic):
        addresses.checked(url)


def test_a_resolver_that_never_answers_is_left_behind(dns, monkeypatch):  # noqa: F811
    monkeypatch.setattr(addresses, "LOOKUP_SECONDS", 0.01)
    over = threading.Event()
    dns["hooks.test"] = over.wait
    assert addresses.checked(addresses.parse("https://hooks.test/")) == []
    over.set()
