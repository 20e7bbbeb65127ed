"""What is wrong with a file, said where it is found; the reader adds the file's name."""


class Problem(ValueError):
    """A fault in a file. `line` is 0 when no one line is to blame."""

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(cause)
        self.line = int(line)
