"""Fixtures that make two thousand short tests cheaper."""

import shutil
import tempfile
from pathlib import Path

import pytest
from interop_support import MANIFEST, VECTORS
from support import User


@pytest.fixture
def tmp_path(tmp_path_factory):
    """To number a new folder, pytest's own fixture lists all that earlier tests have made."""
    return Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))


@pytest.fixture(scope="session")
def unlocked_wallet(tmp_path_factory):
    """The sample wallet without its passphrase, which is slow on purpose."""
    owner = User(tmp_path_factory.mktemp("sample") / "home", MANIFEST["sample"]["passphrase"])
    owner.json("wallet", "restore", VECTORS / "wallet.backup")
    owner.json("wallet", "passwd", "--no-passphrase")
    # A restored wallet manages its group again only once it has seen the group's file.
    owner.json("group", "import", VECTORS / "group.json")
    return owner.wallet


@pytest.fixture
def ada(new_user, unlocked_wallet):
    user = new_user("ada", key=False)
    shutil.copyfile(unlocked_wallet, user.wallet)
    return user
