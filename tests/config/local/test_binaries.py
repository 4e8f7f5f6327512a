"""Choosing among installations, which here are scripts that only tell their version."""

import shutil

import pytest

from config.local import binaries
from config.local.errors import LocalError

pytestmark = pytest.mark.slow


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.delenv(binaries.SETTING, raising=False)
    monkeypatch.setenv("TATAMI_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(shutil, "which", lambda name: None)
    monkeypatch.setattr(binaries, "USUAL_PLACES", (f"{tmp_path.relative_to('/')}/installed-*",))

    def make(major, place=None, programs=binaries.PROGRAMS):
        place = place or tmp_path / f"installed-{major}"
        place.mkdir(parents=True)
        for program in programs:
            (place / program).write_text(f"#!/bin/sh\necho '{program} (PostgreSQL) {major}.2'\n")
            (place / program).chmod(0o755)
        return place

    monkeypatch.setattr(binaries, "_download", lambda major, prefix: make(major, prefix / "bin"))
    return make


def test_a_new_folder_takes_the_newest_installed(install):
    install(15)
    assert binaries.server().major == 15
    install(16)
    assert binaries.server().major == 16


def test_one_that_is_too_old_or_incomplete_is_passed_over(install):
    install(13)
    install(16, programs=["pg_dump", "pg_restore"])
    assert binaries.server().major == binaries.FETCHED_MAJOR


def test_an_existing_folder_gets_its_own_major_version_even_if_that_must_be_fetched(install):
    install(18)
    assert binaries.server(15).major == 15
    assert binaries.server(15).path.is_relative_to(binaries.cache_folder())


def test_the_setting_comes_first_and_is_never_silently_ignored(install, monkeypatch, tmp_path):
    install(18)
    monkeypatch.setenv(binaries.SETTING, str(install(15)))
    assert binaries.server().major == 15
    with pytest.raises(LocalError, match="holds Postgres 15, but this data folder needs 18"):
        binaries.server(18)
    monkeypatch.setenv(binaries.SETTING, str(tmp_path / "nowhere"))
    with pytest.raises(LocalError, match="cannot run"):
        binaries.server()


def test_a_backup_needs_only_the_client_programs(install):
    place = install(16, programs=["pg_dump", "pg_restore"])
    assert binaries.client("pg_dump", 16) == place / "pg_dump"
