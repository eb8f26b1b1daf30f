"""Fixtures that drive the real program. CTest names it in ONEOF_BINARY."""

import pytest
from support import User


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def new_user(tmp_path):
    """Makes a user with a wallet of their own and, unless told otherwise, a key named "me"."""

    def make(name, passphrase=None, key=True):
        user = User(tmp_path / f"home-{name}", passphrase)
        user.json("init", *([] if passphrase else ["--no-passphrase"]))
        if key:
            user.public_key = user.json("key", "new", "me")["public_key"]
        return user

    return make


@pytest.fixture
def alice(new_user):
    return new_user("alice")


@pytest.fixture
def outsider(tmp_path):
    """Has no wallet."""
    return User(tmp_path / "home-outsider")
