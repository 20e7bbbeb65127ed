"""Parsing a large file on several processor cores, a block of lines each."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor

import pyarrow as pa

from lib.formats.batches import Batch
from lib.formats.text import count_lines

# Arrow lets other threads run while it works. More than this would only wait for the file.
THREADS = min(pa.cpu_count(), 4)

Block = tuple[str, int]  # Some whole lines, and the number of the first.


def numbered(blocks: Iterable[str]) -> Iterator[Block]:
    """Each block with the number of its first line.

    >>> [first_line for _, first_line in numbered(["a\\nb\\n", "c\\n"])]
    [1, 3]
    """
    first_line = 1
    for block in blocks:
        yield block, first_line
        first_line += count_lines(block)


def in_parallel(
    parse: Callable[[str, int], list[Batch]], blocks: Iterable[Block]
) -> Iterator[Batch]:
    """Parse a few blocks at once, and give their batches in the file's order."""
    parsing: deque[Future[list[Batch]]] = deque()
    with ThreadPoolExecutor(THREADS) as pool:
        for block in blocks:
            parsing.append(pool.submit(parse, *block))
            if len(parsing) > 2 * THREADS:
                yield from parsing.popleft().result()
        for future in parsing:
            yield from future.result()
