"""Draw examples, train one network on them and write it into vision/."""

import argparse
import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count, islice
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from patchlens.vision.picture import Floats, Pixels
from patchlens.vision.views import board_input, cell_input, grid_input, wall_input
from training import board_examples, cell_examples, grid_examples, networks, wall_examples
from training.rounding import round_weights
from training.shipped import start_from

Example = tuple[Pixels, Floats]

FURTHER_PACE = 0.4  # of the learning rate, for a network that is trained already
HALF_PRECISION = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # 1.6 times as fast there, and slower elsewhere


def _vary_cells(views: Pixels, labels: Floats, rng: Random) -> Example:
    """Shuffle the channels, and invert a third of the batches."""
    return cell_input(views)[:, rng.sample(range(3), 3)] * rng.choice((1, 1, -1)), labels


def _vary_grids(views: Pixels, labels: Floats, rng: Random) -> Example:
    """Invert, mirror and transpose."""
    if rng.random() < 0.25:
        views[:, 2] = ~views[:, 2] & views[:, 3]
    if rng.random() < 0.4:
        views, labels = views[..., ::-1].copy(), labels[..., ::-1].copy()
        labels[:, 2] *= -1
    if rng.random() < 0.3:
        views, labels = views[:, [1, 0, 2, 3]].swapaxes(2, 3), labels[:, [0, 1, 3, 2]].swapaxes(2, 3)
    return grid_input(views), labels


def _vary_sides(take: Callable[[Pixels], Floats], views: Pixels, labels: Floats, rng: Random) -> Example:
    """Shuffle the channels, mirror and transpose. The first four planes of a label are sides, as are the last four."""

    def sides(*order: int) -> list[int]:
        last = labels.shape[1] - 4
        return [*order, *range(4, last), *(last + side for side in order)]

    views = views[..., [*rng.sample(range(3), 3), 3][: views.shape[-1]]]
    if rng.random() < 0.5:
        views, labels = views[:, :, ::-1], labels[:, sides(0, 3, 2, 1), :, ::-1]
    if rng.random() < 0.3:
        views, labels = views[:, ::-1], labels[:, sides(2, 1, 0, 3), ::-1]
    if rng.random() < 0.4:
        views, labels = views.swapaxes(1, 2), labels[:, sides(3, 2, 1, 0)].swapaxes(2, 3)
    return take(views), labels.copy()


@dataclass(frozen=True)
class Recipe:
    draw: Callable[[Random], Iterator[Example]]
    vary: Callable[[Pixels, Floats, Random], Example]
    network: Callable[[], nn.Module]
    loss: Callable[[Tensor, Tensor], Tensor]
    free_axes: dict[int, str]
    examples: int
    epochs: int
    batch: int


RECIPES = {
    "cell": Recipe(
        cell_examples.examples, _vary_cells, networks.cell_network, networks.cell_loss,
        free_axes={0: "batch"}, examples=700_000, epochs=3, batch=128,
    ),
    "grid": Recipe(
        grid_examples.examples, _vary_grids, networks.grid_network, networks.grid_loss,
        free_axes={2: "height", 3: "width"}, examples=75_000, epochs=5, batch=24,
    ),
    "board": Recipe(
        board_examples.examples, partial(_vary_sides, board_input), networks.board_network, networks.board_loss,
        free_axes={2: "height", 3: "width"}, examples=60_000, epochs=5, batch=20,
    ),
    "wall": Recipe(
        wall_examples.examples, partial(_vary_sides, wall_input), networks.wall_network, networks.wall_loss,
        free_axes={2: "height", 3: "width"}, examples=70_000, epochs=7, batch=16,
    ),
}  # fmt: skip


def draw(recipe: Recipe, first_seed: int) -> list[Example]:
    drawn = chain.from_iterable(recipe.draw(Random(seed)) for seed in count(first_seed))
    return [(view, label.astype(np.float32)) for view, label in islice(drawn, recipe.examples)]


def _batches(recipe: Recipe, examples: list[Example], rng: Random) -> list[list[Example]]:
    """One pass, in batches of examples that have the same size."""
    by_size = defaultdict(list)
    for example in rng.sample(examples, len(examples)):
        by_size[example[0].shape].append(example)
    batches = [
        alike[end - recipe.batch : end]
        for alike in by_size.values()
        for end in range(recipe.batch, len(alike), recipe.batch)
    ]
    return rng.sample(batches, len(batches))


def _tensors(recipe: Recipe, batch: list[Example], rng: Random) -> tuple[Tensor, Tensor]:
    views, labels = (np.stack(part) for part in zip(*batch, strict=True))
    inputs, targets = map(torch.from_numpy, recipe.vary(views, labels, rng))
    return inputs.float().contiguous(memory_format=torch.channels_last), targets


def train(recipe: Recipe, examples: list[Example], start: Path | None) -> nn.Module:
    """Muon on the hidden weights and AdamW on the rest, with a short warm-up and a linear decay."""
    torch.manual_seed(0)
    rng, network = Random(0), recipe.network().to(memory_format=torch.channels_last)
    batches = [batch for _ in range(recipe.epochs) for batch in _batches(recipe, examples, rng)]
    if start:
        start_from(network, start, _tensors(recipe, batches[0], rng)[0])
    hidden = [weights for weights in network.parameters() if weights.ndim > 1][1:-1]
    rest = [weights for weights in network.parameters() if all(weights is not other for other in hidden)]
    adam = torch.optim.AdamW(rest, weight_decay=0)
    momenta = [torch.zeros_like(weights) for weights in hidden]
    started, recent = time.monotonic(), []
    for step, batch in enumerate(batches, 1):
        pace = min(step / 100, 1, 1.3 * (1 - step / len(batches)) + 0.005) * (FURTHER_PACE if start else 1)
        inputs, targets = _tensors(recipe, batch, rng)
        with torch.autocast("cpu", enabled=HALF_PRECISION):
            output = network(inputs)
        loss = recipe.loss(output.float(), targets)
        network.zero_grad()
        loss.backward()
        adam.param_groups[0]["lr"] = 0.004 * pace
        adam.step()
        for weights, momentum in zip(hidden, momenta, strict=True):
            _muon_step(weights, momentum, 0.012 * pace)
        recent.append(loss.item())
        if step % 250 == 0:
            print(f"step {step}/{len(batches)}  loss {np.mean(recent[-250:]):.4f}  {time.monotonic() - started:.0f} s")
    return network.eval()


@torch.no_grad()
def _muon_step(weights: Tensor, momentum: Tensor, rate: float) -> None:
    """PyTorch's own Muon takes no convolutions, and works in bfloat16, which is slow on most processors."""
    assert weights.grad is not None
    momentum.lerp_(weights.grad, 0.07)
    update = weights.grad.lerp(momentum, 0.93).reshape(len(weights), -1)
    update = update / (update.norm() + 1e-7)
    for _ in range(5):  # Newton-Schulz: brings every singular value near 1
        gram = update @ update.T
        update = 3.4445 * update + (-4.775 * gram + 2.0315 * gram @ gram) @ update
    weights.mul_(1 - 0.03 * rate).sub_(update.reshape(weights.shape), alpha=rate * math.sqrt(0.5))


def export(recipe: Recipe, network: nn.Module, example: Example, path: Path) -> None:
    torch.onnx.export(
        network,
        (_tensors(recipe, [example], Random(0))[0],),
        path,
        input_names=["view"],
        output_names=["scores"],
        dynamic_axes={"view": recipe.free_axes, "scores": recipe.free_axes},
        opset_version=13,
        dynamo=False,
    )
    round_weights(path)


def main() -> None:
    shipped = Path(__file__).parent.parent / "vision"
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("network", choices=RECIPES)
    parser.add_argument("--out", type=Path, default=shipped, help="a folder")
    parser.add_argument("--further", action="store_true", help="go on from the weights in vision/")
    parser.add_argument("--examples", type=int)
    parser.add_argument("--epochs", type=int)
    parser.add_argument("--seed", type=int, default=0, help="of the first picture")
    args = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)

    recipe, name = RECIPES[args.network], f"{args.network}.onnx"
    recipe = replace(recipe, examples=args.examples or recipe.examples, epochs=args.epochs or recipe.epochs)
    examples = draw(recipe, args.seed)
    export(recipe, train(recipe, examples, shipped / name if args.further else None), examples[0], args.out / name)


if __name__ == "__main__":
    main()
