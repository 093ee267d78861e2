"""Other people's data, which the project does not ship. CONTRIBUTING.md says where it comes from."""

import os
from pathlib import Path

import pytest

_FOLDER = os.environ.get("TOURNEY_TEST_DATA")
PUBLIC_DATA = Path(_FOLDER or "$TOURNEY_TEST_DATA").absolute()

needs_public_data = pytest.mark.skipif(not _FOLDER, reason="TOURNEY_TEST_DATA names no folder of public data")
