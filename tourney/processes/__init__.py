"""Starts, watches and stops child processes. Read `child.py` first.

- `child` runs any command under a `watchdog`, so that nothing outlives tourney.
- `fork_server` starts a Python module quickly, by copying the process `fork_main`.
- `starting` has the command line and options for running one of our own modules.
- `lines` and `standard_input` read from pipes, and `excerpt` keeps both ends of a long output.
- `awake_clock` is the clock for time-outs, and `garbage` tunes the garbage collector.
"""
