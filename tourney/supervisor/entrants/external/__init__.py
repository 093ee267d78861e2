"""External bots: other labs' bots, each in a process of its own. Read `base.py` first. There are two kinds.

- A program in any language that speaks GameBots over TCP: `program`, with `program_settings` and `seat_port`.
- A Python bot: `python_bot` is the supervisor's side and `python_main` the bot's. Over a `python_channel`, the
  supervisor sends `python_requests`, and the bot answers in `json_messages`.
"""
