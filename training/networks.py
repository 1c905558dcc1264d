"""The four networks and their losses."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from patchlens.vision.views import BOARD_PLANES, KINDS, NO_DIGIT, PLACES, TURNS
from training.cell_examples import IGNORED

HOPELESS = 12  # the loss of one board, at which the wall network learns half as much from each of its sides


def _conv(before: int, after: int, stride: int = 1, kernel: int = 3, dilation: int = 1) -> nn.Module:
    padding = (dilation * (kernel - 1) + 2 - stride) // 2
    conv = nn.Conv2d(before, after, kernel, stride, padding, dilation, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int, dilation: int) -> None:
        super().__init__()
        self.conv = _conv(channels, channels, dilation=dilation)

    def forward(self, planes: Tensor) -> Tensor:
        return torch.add(planes, self.conv(planes))


def cell_network() -> nn.Module:
    """A cell view to: scores for the kinds and each place's digits, the ink's place, "illegible", the turns,
    "written" and "has an icon".
    """
    return nn.Sequential(
        _conv(3, 24, 2, kernel=4),
        _conv(24, 24),
        _conv(24, 48, 2),
        _conv(48, 48),
        _conv(48, 80, 2),
        _conv(80, 80),
        _conv(80, 96, 2),
        nn.Flatten(),
        nn.Linear(96 * 9, 160, bias=False),
        nn.BatchNorm1d(160),
        nn.ReLU(),
        nn.Linear(160, len(KINDS) + PLACES * (NO_DIGIT + 1) + 3 + 1 + TURNS + 2),
    )


def cell_loss(output: Tensor, label: Tensor) -> Tensor:
    sizes = [len(KINDS), *[NO_DIGIT + 1] * PLACES, 3, 1, TURNS, 1, 1]
    *heads, ink, illegible, turn, written, icon = output.split(sizes, dim=1)
    heads += [*(torch.cat([torch.zeros_like(odds), odds], dim=1) for odds in (illegible, written, icon)), turn]
    losses = [
        functional.cross_entropy(head, label[:, i].long(), ignore_index=IGNORED, label_smoothing=0.002)
        for i, head in enumerate(heads)
    ]
    known = label[:, -1] != IGNORED
    error = (ink[known] - label[known, -3:]) * torch.tensor([4, 4, 1])
    misplaced = functional.smooth_l1_loss(error, torch.zeros_like(error), beta=0.1)
    return torch.stack(losses[:-1]).sum() + 0.25 * losses[-1] + 0.5 * misplaced


def grid_network() -> nn.Module:
    """A grid view to five planes: the score of "board", and the phase (cos, sin) of its columns and of its rows."""
    return nn.Sequential(
        _conv(4, 16, 2, kernel=4),
        _conv(16, 32, 2, kernel=4),
        _conv(32, 64, 3, kernel=5),
        *[_Residual(64, dilation) for dilation in (1, 1, 2, 1)],
        nn.Conv2d(64, 5, 1),
    )


def grid_loss(output: Tensor, label: Tensor) -> Tensor:
    is_board, weight = label[:, 0], label[:, 1]
    angles = label[:, 2:] * math.tau
    phases = torch.stack([angles[:, 0].cos(), angles[:, 0].sin(), angles[:, 1].cos(), angles[:, 1].sin()], dim=1)
    error = functional.smooth_l1_loss(output[:, 1:], phases, reduction="none", beta=0.2).sum(dim=1)
    found = functional.binary_cross_entropy_with_logits(output[:, 0], is_board, weight)
    return 3 * found + 0.5 * (error * is_board).sum() / is_board.sum().clamp(min=1)


class _Context(nn.Module):
    """Tells every cell what the whole board is like: a line is a wall only beside lines that are not."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.gather = _conv(channels, channels // 2, kernel=1)
        self.spread = nn.Conv2d(channels // 2, channels, 1)
        self.mix = _conv(channels, channels, kernel=1)

    def forward(self, planes: Tensor) -> Tensor:
        whole = self.spread(functional.adaptive_avg_pool2d(self.gather(planes), 1))
        return torch.add(planes, self.mix(planes * whole.sigmoid()))


class _Lines(nn.Module):
    """Tells every cell what its whole row and column are like: a streak, a frame or a banner runs all along them."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.gather = _conv(channels, channels // 2, kernel=1)
        self.rows, self.columns = (nn.Conv2d(channels // 2, channels, 1) for _ in range(2))
        self.mix = _conv(channels, channels, kernel=1)

    def forward(self, planes: Tensor) -> Tensor:
        seen = self.gather(planes)
        rows, columns = self.rows(seen.mean(dim=3, keepdim=True)), self.columns(seen.mean(dim=2, keepdim=True))
        return torch.add(planes, self.mix(planes * rows.sigmoid() * columns.sigmoid()))


def board_network() -> nn.Module:
    """A board view to a score for each of BOARD_PLANES, in each cell."""
    return nn.Sequential(
        _conv(12, 24, 2, kernel=2),
        _conv(24, 40, 2, kernel=4),
        _conv(40, 56, 2, kernel=4),
        _conv(56, 80, 2, kernel=4),
        _Context(80),
        _Residual(80, 1),
        _Lines(80),
        _Residual(80, 1),
        _Context(80),
        _Residual(80, 1),
        _Lines(80),
        _Residual(80, 1),
        nn.Conv2d(80, len(BOARD_PLANES), 1),
    )


def board_loss(output: Tensor, label: Tensor) -> Tensor:
    by_plane = _losses(output, label).sum(dim=(0, 2, 3)) / (label != IGNORED).sum(dim=(0, 2, 3)).clamp(min=1)
    return by_plane @ torch.tensor([1.5, 1.5, 1.5, 1.5, 1, 5, 4, 1.5, 2, 0.3, 1.5, 1.5, 1.5, 1.5])


def wall_network() -> nn.Module:
    """A close view to scores at each corner: a wall upward, to the right, down and left, and then a struck-out line.

    It sees little more than the cells around a corner, and of the rest only what pens and streaks there are.
    """
    return nn.Sequential(
        _conv(4, 16, 2, kernel=4),
        _conv(16, 32, 2, kernel=4),
        _Residual(32, 1),
        _conv(32, 48, 2, kernel=4),
        _Residual(48, 1),
        _conv(48, 56, 2, kernel=4),
        _Residual(56, 1),
        _conv(56, 80, 2, kernel=4),
        _Context(80),
        _Lines(80),
        _Context(80),
        nn.Conv2d(80, 8, 1),
    )


def wall_loss(output: Tensor, label: Tensor) -> Tensor:
    """It grows only slowly past a few wrong sides: a board with many has mostly lost its marks in the scan."""
    return torch.log1p(_losses(output, label).sum(dim=(1, 2, 3)) / HOPELESS).mean()


def _losses(output: Tensor, label: Tensor) -> Tensor:
    known = label != IGNORED
    return functional.binary_cross_entropy_with_logits(output, label * known, known.float(), reduction="none")
