"""A real pseudo-terminal, with the test at its keyboard."""

import fcntl
import os
import select
import signal
import termios

import pytest
from processes import PATIENCE_SECONDS


class Terminal:
    def __init__(self):
        self.keyboard, self.device = os.openpty()
        self.screen = b""

    def take_control(self):
        fcntl.ioctl(self.device, termios.TIOCSCTTY, 0)
        for number in (signal.SIGINT, signal.SIGTSTP):  # An ignored signal is inherited.
            signal.signal(number, signal.SIG_DFL)

    def modes(self):
        return termios.tcgetattr(self.device)

    def echoes(self):
        return bool(self.modes()[3] & termios.ECHO)

    def type(self, text):
        os.write(self.keyboard, text.encode())

    def wait_for(self, text, times=1):
        while self.screen.count(text) < times:
            assert select.select([self.keyboard], [], [], PATIENCE_SECONDS)[0], self.screen
            self.screen += os.read(self.keyboard, 1 << 16)

    def whole_screen(self):
        os.write(self.device, b"<end>")
        self.wait_for(b"<end>")
        return self.screen.removesuffix(b"<end>")


def open_terminal():
    opened = Terminal()
    yield opened
    os.close(opened.keyboard)
    os.close(opened.device)


terminal = pytest.fixture(open_terminal, name="terminal")
other_terminal = pytest.fixture(open_terminal, name="other_terminal")
