"""Messages a second, from bytes to typed messages, for a recorded batch read over and over. No line is cached."""

import time
from pathlib import Path

from benchmarks.speed.common import arguments, show
from tourney.gamebots.codec import message_decoder

SECONDS = 1.0


def messages_a_second(batch):
    decoder, count, start = message_decoder(), 0, time.process_time()
    while (taken := time.process_time() - start) < SECONDS:
        for _ in range(100):
            count += len(decoder.feed(batch))
    return count / taken


def main():
    parser = arguments(__doc__, repeats=7)
    parser.add_argument("batch", type=Path, help="a file of GameBots lines")
    options = parser.parse_args()
    lines = options.batch.read_bytes().splitlines()
    batch = b"".join(line + b"\r\n" for line in lines)
    assert len(message_decoder().feed(batch)) == len(lines), "some lines are not messages"
    rates = [messages_a_second(batch) for _ in range(options.repeats)]
    show(f"Parsing {len(lines)} messages in {len(batch)} bytes", rates, "messages a second")


if __name__ == "__main__":
    main()
