"""Runs independent seeded jobs on this machine's cores or on a Dask cluster. Read `job.py` first.

- Where jobs run: `pools` chooses between `local_pool` (whose processes run `worker_main`) and `dask_pool` (whose
  threads run `dask_task`).
- What they play: `series` for `tourney run --repeat`, and `comparison` with `sequential_test` for `tourney compare`.
  Both send a `packed_tournament`, and check `saved_results` before adding to them.
- `rounds_ahead` plays the rounds of a single tournament at once.
"""
