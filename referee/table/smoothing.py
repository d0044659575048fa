"""Neighbourhoods on small grids. The last two axes of an array are its rows and columns."""

from functools import lru_cache

import numpy as np

from vision.arrays import Floats

_STEP = 4  # cells between the medians that are worked out


def blur(grid: Floats, sigma: float) -> Floats:
    rows, columns = grid.shape[-2:]
    blurred: Floats = _weights(rows, 1, sigma) @ grid @ _weights(columns, 1, sigma).T
    return blurred


def largest_near(grid: Floats, reach: int) -> Floats:
    """Within so many cells each way."""
    for _ in range(2):
        before, grid = grid.T, grid.T.copy()
        for off in range(1, reach + 1):
            np.maximum(grid[off:], before[:-off], out=grid[off:])
            np.maximum(grid[:-off], before[off:], out=grid[:-off])
    return grid


def median_near(grid: Floats, reach: int) -> Floats:
    """Roughly: of every other cell, and only here and there."""
    rows, columns = grid.shape[-2:]
    offsets = np.arange(-(reach // 2), reach // 2 + 1) * 2
    y, x = ((np.arange(0, cells, _STEP)[:, None] + offsets).clip(0, cells - 1) for cells in (rows, columns))
    near = grid[..., y[:, None, :, None], x[:, None]].reshape(*grid.shape[:-2], len(y), len(x), -1)
    medians = np.sort(near)[..., near.shape[-1] // 2]
    spread: Floats = _weights(rows, _STEP, _STEP / 2) @ medians @ _weights(columns, _STEP, _STEP / 2).T
    return spread


@lru_cache(32)
def _weights(cells: int, step: int, sigma: float) -> Floats:
    """For each cell, how much every `step`th one counts."""
    off = (np.arange(cells)[:, None] - np.arange(0, cells, step)) / sigma
    weights = np.exp(-(off**2) / 2) * (np.abs(off) < 4)
    shares: Floats = (weights / weights.sum(1, keepdims=True)).astype(np.float32)
    return shares
