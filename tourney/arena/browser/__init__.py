"""The browser port, through which a person plays or spectates: a JSON input and a JSON state for each tick.

Start with `port`, which `listener` serves over TCP.

- In: `inputs` parses a line, `jitter_buffer` holds it until its tick, and `apply_input` gives it to the engine.
- Out: `tick_snapshot` collects all that happened, `views` keeps what one viewer may know, and `backlog` merges the
  states that a slow reader has missed.
- `constants` has what both ends must agree on, and `tick_timing` measures how late the ticks are.
"""
