"""Fixtures that make two thousand short tests cheaper."""

import tempfile
from pathlib import Path

import pytest


@pytest.fixture
def tmp_path(tmp_path_factory):
    """To number a new folder, pytest's own fixture lists all that earlier tests have made."""
    return Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))
