"""Makes `python -m tourney` the same as `tourney`."""

import sys

from tourney.cli import main

sys.exit(main())
