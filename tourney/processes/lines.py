"""Splits a stream of bytes into lines, without I/O. GameBots' own line ends are in `gamebots.codec`."""


class LineBuffer:
    """Holds the unfinished line between reads, and never more of it than `longest` bytes.

    A longer line is given out as soon as it is too long, cut to `longest + 1` bytes so that the caller can tell.
    The rest of it is dropped.
    """

    def __init__(self, longest: int = 2**26) -> None:
        self.longest = longest
        self._unfinished = bytearray()
        self._dropping = False

    def feed(self, data: bytes | bytearray) -> list[bytes]:
        """The lines that `data` completes, without their line feeds."""
        *ends, rest = bytes(data).split(b"\n")
        if not (rest or self._unfinished or self._dropping) and len(data) <= self.longest:
            return ends  # only whole lines, as is usual
        lines = []
        for end in ends:
            if not self._dropping:
                lines.append(bytes(self._unfinished + end)[: self.longest + 1])
            self._unfinished, self._dropping = bytearray(), False
        if not self._dropping:
            self._unfinished += rest
        if len(self._unfinished) > self.longest:
            lines.append(bytes(self._unfinished[: self.longest + 1]))
            self._unfinished, self._dropping = bytearray(), True
        return lines
