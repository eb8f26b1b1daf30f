"""The steps that the tests of groups share. conftest.py founds the group."""

NAMES = ["Ana", "Ben", "Cy"]
SIGN = ["sign", "memo", "--group", "board"]
OPEN = ["open", "memo", "--group", "board"]


def publish(manager, path, *flags):
    manager.run("group", "export", "board", "-o", path, *flags)
    return path


def request(user, name, group="board"):
    user.run("group", "request", group, "--key", "me", "--as", name, "-o", f"{name}.request")
    return f"{name}.request"


def join(user, credential, *flags, **options):
    words = ["group", "join", credential["path"], "--code-file", "-", *flags]
    return user.json(*words, stdin=credential["code"].encode(), **options)


def verify(group_file, *flags):
    return ["verify", "memo", "--group", group_file, *flags]
