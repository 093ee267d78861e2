"""Keeps the start and the end of a long output."""

KEPT_AT_EACH_END = 8192  # bytes


class Excerpt:
    """A crash's cause often comes first, and is followed by pages of shutting down. So both ends are kept."""

    def __init__(self, data: bytes = b"") -> None:
        self._kept = b"", 0, b""  # the start, how many bytes are left out, and the end: one value, for other threads
        self.add(data)

    def add(self, data: bytes) -> None:
        start, left_out, end = self._kept
        room = KEPT_AT_EACH_END - len(start)
        end += data[room:]
        self._kept = start + data[:room], left_out + max(0, len(end) - KEPT_AT_EACH_END), end[-KEPT_AT_EACH_END:]

    @property
    def text(self) -> str:
        start, left_out, end = self._kept
        gap = f"\n[{left_out:,} bytes left out]\n".encode() if left_out else b""
        return (start + gap + end).decode(errors="replace").replace("\r\n", "\n")
