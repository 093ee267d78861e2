"""Other people's data, which the project does not ship."""

from pathlib import Path

import pytest

OUTSIDE = Path(__file__).parents[2] / "shared" / "data"

needs_outside_data = pytest.mark.skipif(not OUTSIDE.is_dir(), reason="the outside data (../shared/data) is absent")
