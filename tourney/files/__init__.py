"""Reads, checks and writes the files that users type or keep. Tournament files are in `tourney.record`.

- `text` reads a text file. Start here: it shows how a bad file becomes an `InputError`.
- `validation` turns TOML, JSON and options into typed settings.
- `csv_tables` reads CSV, and `versioned_json` reads and writes our own JSON formats.
- `locks` keeps two writers apart, and `run_names` names an output that the user did not.
"""
