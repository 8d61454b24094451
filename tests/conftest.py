"""Before any test, every kernel is compiled, so that no answer depends on which test came first."""

import os

from measure import warm_up

# Commands speak the locale's language, and this variable comes before the others.
os.environ["LANGUAGE"] = "en"


def pytest_sessionstart(session):
    if not hasattr(session.config, "workerinput") and not session.config.option.collectonly:
        warm_up()
