"""Starts the program in the background, limits it, and halts it at exact points of its work."""

import contextlib
import ctypes
import fcntl
import os
import re
import resource
import signal
import subprocess
import time
from pathlib import Path

from support import BINARY

PATIENCE_SECONDS = 120
IN_MODIFY, IN_MOVED_TO, IN_CREATE, IN_DELETE = 0x2, 0x80, 0x100, 0x200


@contextlib.contextmanager
def running(user, *words, **options):
    """The process never outlives the block."""
    defaults = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [BINARY, *words], env=user.env, start_new_session=True, **(defaults | options)
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def stepping(user, *words):
    """Gives the process, and an iterator that lets it make one more change to a file each time.

    The kernel stops the process as it changes the working folder or the wallet's folder, so the
    steps are the same on a busy machine. After the last step taken, the process stays stopped.
    """
    libc = ctypes.CDLL(None, use_errno=True)
    changes = libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
    assert changes >= 0, os.strerror(ctypes.get_errno())
    for folder in (Path.cwd(), user.wallet.parent):
        events = IN_MODIFY | IN_MOVED_TO | IN_CREATE | IN_DELETE
        assert libc.inotify_add_watch(changes, bytes(folder), events) >= 0

    def stop_on_change():
        # An ignored SIGINT is inherited, as in a shell's background job.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        fcntl.fcntl(changes, fcntl.F_SETFL, os.O_NONBLOCK | os.O_ASYNC)
        fcntl.fcntl(changes, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(changes, fcntl.F_SETSIG, signal.SIGSTOP)

    def steps(process):
        stop_or_end = os.WSTOPPED | os.WEXITED | os.WNOWAIT
        while os.waitid(os.P_PID, process.pid, stop_or_end).si_code == os.CLD_STOPPED:
            yield
            os.read(changes, 1 << 16)  # An event like an unread one would send no signal.
            os.kill(process.pid, signal.SIGCONT)  # send_signal() might reap the process.

    try:
        with running(user, *words, preexec_fn=stop_on_change) as process:
            yield process, steps(process)
    finally:
        os.close(changes)


def step_until(steps, condition):
    assert any(condition() for _ in steps), "the program ended first"


def finish(process, steps=()):
    """Returns the exit status."""
    for _ in steps:
        pass
    process.communicate(timeout=PATIENCE_SECONDS)
    return process.returncode


def wait_until(condition, seconds=PATIENCE_SECONDS):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.01)


def sleeps_or_has_ended(pid):
    """Whether the program itself has started, and now waits or is gone."""
    return re.search(rf"\({BINARY.name}\) [SZ]", Path(f"/proc/{pid}/stat").read_text())


def limited(kind, value):
    """Options that start a process under a resource limit."""
    return {"preexec_fn": lambda: resource.setrlimit(kind, (value, value))}


def preloading(source, folder):
    """An environment in which the functions of this C source stand in for the system's."""
    library = Path(folder).resolve() / "shim.so"
    command = ["cc", "-shared", "-fPIC", "-xc", "-", "-o", library]
    subprocess.run(command, input=source.encode(), check=True)
    return {"LD_PRELOAD": str(library)}


def journal_of(user):
    return Path(f"{user.wallet}-journal")


def temporary_files():
    return sorted(Path().rglob("*.tmp"))


def crash_in_mid_write(user, *words):
    """Leaves a wallet that is half written, and the journal that undoes it."""
    before = user.wallet.read_bytes()
    with stepping(user, *words) as (_, steps):
        step_until(steps, lambda: user.wallet.read_bytes() != before)
    assert journal_of(user).exists()
