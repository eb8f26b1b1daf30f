"""A group with three members, for the tests of groups."""

import shutil
from pathlib import Path

import pytest
from board import NAMES, SIGN, join, publish, request
from support import User


@pytest.fixture(scope="session")
def founded(tmp_path_factory):
    """Roster 1 has three members, and Ana has signed the memo. Made once, then copied."""
    folder = tmp_path_factory.mktemp("founded")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        Path("memo").write_text("We object.\n")
        people = {name: User(folder / name) for name in ["manager", *NAMES]}
        manager, *members = people.values()
        for user in people.values():
            user.run("init", "--no-passphrase")
            user.public_key = user.json("key", "new", "me")["public_key"]
        manager.run("group", "create", "board")
        publish(manager, "roster0")
        for member in members:
            member.run("group", "import", "roster0")
        admitted = manager.json("group", "admit", "board", *map(request, members, NAMES))
        for member, credential in zip(members, admitted["credentials"], strict=True):
            join(member, credential)
        publish(manager, "roster1")
        people["Ana"].run(*SIGN)
    return folder, people


@pytest.fixture
def people(founded, tmp_path):
    folder, originals = founded
    copies = {name: User(tmp_path / name) for name in originals}
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    for name, user in copies.items():
        user.public_key = originals[name].public_key
    return copies


@pytest.fixture
def manager(people):
    return people["manager"]


@pytest.fixture
def ana(people):
    return people["Ana"]


@pytest.fixture
def dee(new_user, people):
    """Has asked to join."""
    user = new_user("Dee")
    user.run("group", "import", "roster1")
    request(user, "Dee")
    return user
