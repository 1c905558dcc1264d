"""Draw examples, train one network on them and write it into vision/."""

import argparse
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, count, islice
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from patchlens.vision.picture import Floats, Pixels
from patchlens.vision.views import cell_input, grid_input
from training import cell_examples, grid_examples, networks

Example = tuple[Pixels, Floats]


def _vary_cells(views: Pixels, labels: Floats, rng: Random) -> Example:
    """Shuffle the channels, and invert half of the batches."""
    return cell_input(views)[:, rng.sample(range(3), 3)] * rng.choice((1, -1)), labels


def _vary_grids(views: Pixels, labels: Floats, rng: Random) -> Example:
    """Invert, mirror and transpose."""
    if rng.random() < 0.5:
        views[:, 2] = ~views[:, 2] & views[:, 3]
    if rng.random() < 0.4:
        views, labels = views[..., ::-1].copy(), labels[..., ::-1].copy()
        labels[:, 2] *= -1
    if rng.random() < 0.3:
        views, labels = views[:, [1, 0, 2, 3]].swapaxes(2, 3), labels[:, [0, 1, 3, 2]].swapaxes(2, 3)
    return grid_input(views), labels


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
}  # fmt: skip


def draw(recipe: Recipe) -> Example:
    drawn = chain.from_iterable(recipe.draw(Random(seed)) for seed in count())
    view, label = next(drawn)
    views = np.empty((recipe.examples, *view.shape), np.uint8)
    labels = np.empty((recipe.examples, *label.shape), np.float32)
    for i, example in enumerate(islice(drawn, recipe.examples)):
        views[i], labels[i] = example
    return views, labels


def train(recipe: Recipe, views: Pixels, labels: Floats) -> nn.Module:
    """Muon on the hidden weights and AdamW on the rest, with a short warm-up and a linear decay."""
    torch.manual_seed(0)
    rng, shuffler = Random(0), np.random.default_rng(0)
    network = recipe.network().to(memory_format=torch.channels_last)
    hidden = [weights for weights in network.parameters() if weights.ndim > 1][1:-1]
    rest = [weights for weights in network.parameters() if all(weights is not other for other in hidden)]
    adam = torch.optim.AdamW(rest, weight_decay=0)
    momenta = [torch.zeros_like(weights) for weights in hidden]
    batches = [
        batch
        for _ in range(recipe.epochs)
        for batch in np.array_split(shuffler.permutation(len(views)), len(views) // recipe.batch)
    ]
    started, recent = time.monotonic(), []
    for step, batch in enumerate(batches, 1):
        pace = min(step / 100, 1, 1.3 * (1 - step / len(batches)) + 0.005)
        inputs, targets = map(torch.from_numpy, recipe.vary(views[batch], labels[batch], rng))
        loss = recipe.loss(network(inputs.float().contiguous(memory_format=torch.channels_last)), targets)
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


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("network", choices=RECIPES)
    parser.add_argument("--out", type=Path, default=Path(__file__).parent.parent / "vision", help="a folder")
    args = parser.parse_args()
    torch.set_num_threads(1)
    cv2.setNumThreads(1)

    recipe = RECIPES[args.network]
    views, labels = draw(recipe)
    network = train(recipe, views, labels)
    example = torch.from_numpy(recipe.vary(views[:1], labels[:1], Random(0))[0]).float()
    torch.onnx.export(
        network,
        (example,),
        args.out / f"{args.network}.onnx",
        input_names=["view"],
        output_names=["scores"],
        dynamic_axes={"view": recipe.free_axes, "scores": recipe.free_axes},
        opset_version=13,
        dynamo=False,
    )


if __name__ == "__main__":
    main()
