import threading

import pytest

import psn_widgets as psn
from psn_widgets.widgets import session


@pytest.fixture
def gate(monkeypatch):
    """Holds every inference until it is set."""
    opened = threading.Event()

    def held(*arguments, **options):
        opened.wait()
        return psn.analyze(*arguments, **options)

    monkeypatch.setattr(session, "analyze", held)
    yield opened
    opened.set()
