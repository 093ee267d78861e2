"""Makes ice's starter library again from eight synthetic rehearsals, and replaces the one in data/ice.

    python -m benchmarks.studies.ice_library

In the first rehearsal there is no library yet, so ice does not judge. In the others it judges by the logs so far.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from judging.neural_gas.gas import GasUpdate
from judging.neural_gas.library import Library
from judging.votes import Kind
from tourney.record import known_players
from tourney.record.known_players import add_logs, files_in, logs_of_tournament

SHIPPED = Path(__file__).parents[2] / "data" / "ice"
SEEDS = range(1001, 1009)
MAPS = ("Kiln,Cloister", "Spillway,Trefoil", "Freight,Ziggurat")


def retire(library):
    """So that `tourney forget` still knows these for synthetic in the files of tournaments that used them."""
    stand_ins = [log for log in library.logs if log.kind is Kind.STAND_IN]
    digests = {known_players.gas_digest(library.gas(log, update)) for log in stand_ins for update in GasUpdate}
    text = json.dumps(sorted(digests | known_players.retired_gases()))
    (SHIPPED / known_players.RETIRED).write_text(text + "\n", encoding="utf-8")


def main():
    with TemporaryDirectory() as folder:
        (library := Path(folder, "library")).mkdir()
        for number, seed in enumerate(SEEDS):
            ice = "ice:library=library:starter=false" if number else "ice:judge=false"
            out = Path(folder, f"starter-{seed}.db")
            flags = "--bots", f"{ice},falcon,hunter,advanced", "--rounds", 2, "--maps", MAPS[number % len(MAPS)]
            command = sys.executable, "-m", "tourney", "run", *flags, "--seed", seed, "--out", out
            subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL, cwd=folder)
            print(
                f"{number + 1} of {len(SEEDS)}: {add_logs(library, logs_of_tournament(out), out.name).name}", flush=True
            )
        retire(Library(known_players.starter_logs(), known_players.ENCODING))
        for old in files_in(SHIPPED):
            old.unlink()
        for new in files_in(library):
            shutil.copy(new, SHIPPED)


if __name__ == "__main__":
    sys.exit(__doc__) if sys.argv[1:] else main()
