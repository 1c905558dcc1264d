"""Goes through the pages of a PDF or a TIFF, and leaves out those with no board. Any other image is one page."""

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
        """The results of all pages, of which there is at least one. A page is read only when its turn comes."""
        return filter(None, (self.kept(result) for page in self.numbers for result in read(page)))

    def kept(self, result: Result) -> Result | None:
        """The result, or None for a page with no board. Once every page has had none, it is an error that says so."""
        if result.page is None or not shows_no_board(result):
            return result
        self._bare += 1
        return Result.failure(self._all_bare) if self._bare == len(self.numbers) else None
