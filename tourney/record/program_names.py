"""Works out which program a command runs, however the command is written."""

import re
import shlex
from itertools import pairwise

_PYTHON_BOT = re.compile(r"([^/\\]*\.py|[\w.]+):[\w.]+", re.IGNORECASE)
_INTERPRETER = re.compile(r"(py|pythonw?|pypy|javaw?|node|ruby|lua|julia|mono|dotnet|sh|bash)[\d.]*(\.exe)?", re.I)
_CLASS_PATH_FLAGS = ("-cp", "-classpath", "--class-path")
_FLAG_OR_ADDRESS = re.compile(r"-.*|.*\{(host|port)\}.*|(localhost|[\d.]+)(:\d+)?", re.DOTALL)


def program_name(source: str) -> str:
    """A command without its interpreter, folders, flags, numbers and address: `java -jar lab/rex.jar` is rex.jar.

    Other words stay, since one archive may hold several bots. A Python bot's source is left as it is.
    """
    reader = shlex.shlex(source, posix=True)
    reader.whitespace_split, reader.commenters, reader.escape = True, "", ""  # a backslash may be a Windows path's
    try:
        words = list(reader)
    except ValueError:
        return source
    if not words or _PYTHON_BOT.fullmatch(source):
        return source
    program = _file_name(words[0])
    arguments = [
        _file_name(word)
        for before, word in pairwise(words)
        if before not in _CLASS_PATH_FLAGS and not _FLAG_OR_ADDRESS.fullmatch(word)
    ]
    return shlex.join(arguments if arguments and _INTERPRETER.fullmatch(program) else [program, *arguments])


def _file_name(path: str) -> str:
    return re.split(r"[/\\]", path.rstrip("/\\"))[-1]
