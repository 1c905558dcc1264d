"""The pages of a PDF or a TIFF, or the one page that any other image is, and what becomes of those with no board."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from patchlens.inputs.opening import count_pages
from patchlens.inputs.sources import Data, no_board_on_any_page, shows_no_board
from patchlens.solver.result import Result


class Pages:
    def __init__(self, data: Data) -> None:
        count = count_pages(data)
        self.numbers: Sequence[int | None] = [None] if count is None else range(1, count + 1)
        self._bare, self._all_bare = 0, no_board_on_any_page(data)

    def results(self, read: Callable[[int | None], Iterable[Result]]) -> Iterator[Result]:
        """At least one. A page is read only when its results are asked for."""
        return filter(None, (self.kept(result) for page in self.numbers for result in read(page)))

    def kept(self, result: Result) -> Result | None:
        """None for a page with no board. That is no error, until every page has been so."""
        if result.page is None or not shows_no_board(result):
            return result
        self._bare += 1
        return Result.failure(self._all_bare) if self._bare == len(self.numbers) else None
