"""These tests need the installed package: scripts/check_python runs them."""

import oneof
import pytest


@pytest.fixture
def ana():
    return oneof.SecretKey.generate()


@pytest.fixture
def ben():
    return oneof.SecretKey.generate()


@pytest.fixture
def ring(ana, ben):
    return oneof.Ring([ana.public_key(), str(ben.public_key())])
