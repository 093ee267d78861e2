"""Where the tests and benchmarks find the repository's files."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
SAMPLES = ROOT / "tests" / "samples"  # a real file of each version of each format, and other inputs
SUPPORT = Path(__file__).parent
SMALL_MAP = SAMPLES / "maps" / "format-1.json"
