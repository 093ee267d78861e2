"""Makes ice's starter library again from 20 synthetic rehearsals, and replaces the one in data/ice.

    python -m benchmarks.studies.ice_library

Two in five have the default players and rules, and the rest are the ICE paper's experiment. Each is one round, so that
each has new stand-ins. ice judges by the logs so far, once there are enough.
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
from tourney.arena.maps.catalogue import ROTATION
from tourney.record import known_players
from tourney.record.known_players import add_logs, files_in, logs_of_tournament
from tourney.supervisor.settings import with_commas
from tourney_bots.ice.lab.paper_tables import BOTS, NATIVE_SKILLS

SHIPPED = Path(__file__).parents[2] / "data" / "ice"
SEEDS = range(1001, 1021)


def retire(library):
    """So that `tourney forget` still knows these for synthetic in the files of tournaments that used them."""
    stand_ins = [log for log in library.logs if log.kind is Kind.STAND_IN]
    digests = {known_players.gas_digest(library.gas(log, update)) for log in stand_ins for update in GasUpdate}
    text = json.dumps(sorted(digests | known_players.retired_gases()))
    (SHIPPED / known_players.RETIRED).write_text(text + "\n", encoding="utf-8")


def flags_for(number):
    options = ":library=library:starter=false" if number >= 2 else ":judge=false"
    flags = "--rounds", 1, "--maps", ROTATION[number % len(ROTATION)]
    if number % 5 < 2:
        return *flags, "--bots", f"ice{options},falcon,hunter,advanced"
    bots = ",".join(name + options * ("accuracy" in figures) for name, figures in BOTS.items())
    return *flags, "--bots", bots, "--rules", "cec2011", "--native-skills", with_commas(tuple(NATIVE_SKILLS))


def main():
    with TemporaryDirectory() as folder:
        (library := Path(folder, "library")).mkdir()
        for number, seed in enumerate(SEEDS):
            out = Path(folder, f"starter-{seed}.db")
            command = sys.executable, "-m", "tourney", "run", *flags_for(number), "--seed", seed, "--out", out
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
