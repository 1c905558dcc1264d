"""The two networks and their losses."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from patchlens.vision.views import KINDS, NO_DIGIT, PLACES
from training.cell_examples import IGNORED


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
    """A cell view to: scores for each kind, scores for each digit of each place, and the ink's x, y and log size."""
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
        nn.Linear(160, len(KINDS) + PLACES * (NO_DIGIT + 1) + 3),
    )


def cell_loss(output: Tensor, label: Tensor) -> Tensor:
    *heads, ink = output.split([len(KINDS), *[NO_DIGIT + 1] * PLACES, 3], dim=1)
    losses = [
        functional.cross_entropy(head, label[:, i].long(), ignore_index=IGNORED, label_smoothing=0.002)
        for i, head in enumerate(heads)
    ]
    known = label[:, -1] != IGNORED
    error = (ink[known] - label[known, -3:]) * torch.tensor([4, 4, 1])
    return torch.stack(losses).sum() + 0.5 * functional.smooth_l1_loss(error, torch.zeros_like(error), beta=0.1)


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
