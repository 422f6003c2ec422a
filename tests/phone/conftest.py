"""Tests of the phone edition in Chromium.

Installing the app is slow, so each process does it once. A test gets a copy of that browser profile, with
the static host switched off.
"""

import shutil

import pytest

from tests.browser.phone import LEAN_FLAGS
from tests.phone.handset import Handset
from tests.phone.site import StaticHost

# After each start, Chromium spends seconds optimising Pyodide's code. Only installing lasts long enough to
# gain from that, so the handsets that already have the app do without it.
UNOPTIMISED = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"


@pytest.fixture(scope="session")
def installed(playwright, chromium_path, site, tmp_path_factory):
    """A static host, a browser profile that has installed the app from it, and the size of the download."""
    host = StaticHost(site)
    profile = tmp_path_factory.mktemp("profile")
    with Handset(playwright, chromium_path, profile, host, LEAN_FLAGS) as handset:
        size = handset.download_size(handset.first_visit())
        handset.close()
    host.switch_off()
    assert not handset.faults
    return host, profile, size


@pytest.fixture
def handset(installed, playwright, chromium_path, site, tmp_path):
    """A handset that has the app, and no network."""
    host, profile, _ = installed
    shutil.copytree(profile, tmp_path / "profile", ignore=shutil.ignore_patterns("Singleton*"))
    flags = [*LEAN_FLAGS, UNOPTIMISED]
    with Handset(playwright, chromium_path, tmp_path / "profile", host, flags) as handset:
        yield handset
    host.switch_off()
    host.folder, host.stalled = site, ""
    shutil.rmtree(handset.profile, ignore_errors=True)
    assert not handset.faults


@pytest.fixture
def phone(handset):
    """A tab on the handset, showing the form for a new game."""
    return handset.tab("/")


@pytest.fixture
def new_handset(playwright, chromium_path, site, tmp_path):
    """A handset that has never seen the app, with the host on."""
    with Handset(playwright, chromium_path, tmp_path / "profile", StaticHost(site), LEAN_FLAGS) as handset:
        yield handset
    handset.host.switch_off()
    shutil.rmtree(handset.profile, ignore_errors=True)
