"""The training loop that all the networks share: optimiser, schedule, checkpoints and export."""

import copy
import pickle
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

import onnx
import torch
from torch import Tensor, nn

from vision.errors import VisionError
from vision.scenes.generator import SceneSource
from vision.training.compact import store_as_bytes
from vision.training.recipe import Course

Report = Callable[[str, int, int, float], None]  # network, steps done, steps in all, recent loss
_CHECKPOINT_STEPS = 500


class Pupil(Protocol):
    """A network with its way of learning from scenes."""

    name: str
    network: nn.Module

    def loss(self, scenes: SceneSource, device: torch.device) -> Tensor:
        """The loss on one new batch."""

    def export(self, network: nn.Module, path: Path) -> None:
        """Write a copy of the network as ONNX."""


def half_precision(device: torch.device) -> torch.autocast:
    """bfloat16 nearly doubles the pace where the processor has it, and is very slow where it has not."""
    native = (
        torch.cuda.is_bf16_supported() if device.type == "cuda" else torch.cpu._is_avx512_bf16_supported()
    )
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


def write_onnx(
    module: nn.Module, example: Tensor, axes: dict[str, dict[int, str]], path: Path, compact: bool = False
) -> None:
    """`axes` names the input and then the outputs, with the axes of each that may vary."""
    source, *outputs = axes
    draft = path.with_suffix(".draft")
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module.eval(),
            (example,),
            draft,
            input_names=[source],
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    if compact:
        model = onnx.load_model_from_string(draft.read_bytes())
        store_as_bytes(model)
        draft.write_bytes(model.SerializeToString())
    draft.replace(path)


class _Optimiser:
    """Muon for the hidden layers, which learns most per picture, and AdamW for the rest."""

    def __init__(self, network: nn.Module) -> None:
        weights = list(network.parameters())
        self._hidden = [w for w in weights if w.ndim > 1 and min(w.shape[:2]) >= 16 and len(w) % 16 == 0]
        rest = [w for w in weights if not any(w is hidden for hidden in self._hidden)]
        self._matrices = [self._matrix(w.detach()) for w in self._hidden]
        self.parts: tuple[torch.optim.Optimizer, ...] = (
            torch.optim.Muon(self._matrices, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0),
        )

    @staticmethod
    def _matrix(weight: Tensor) -> Tensor:
        """Muon takes matrices only. Of a channels-last kernel this is a view, so updates reach the kernel."""
        return weight.movedim(1, -1).reshape(len(weight), -1)

    def step(self, rate: float) -> None:
        for weight, matrix in zip(self._hidden, self._matrices, strict=True):
            matrix.grad = None if weight.grad is None else self._matrix(weight.grad)
        for part in self.parts:
            part.param_groups[0]["lr"] = rate
            part.step()


def train(
    pupil: Pupil,
    course: Course,
    source: Callable[[int], SceneSource],
    seed: int,
    folder: Path,
    report: Report,
) -> None:
    """Train to the end of the course, from the checkpoint in the folder if there is one."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network = pupil.network.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimiser = _Optimiser(network.requires_grad_())
    checkpoint, done = folder / f"{pupil.name}.pt", 0
    if checkpoint.exists():
        try:
            saved = torch.load(checkpoint, device)
            network.load_state_dict(saved["network"])
        except RuntimeError, EOFError, KeyError, pickle.UnpicklingError:
            raise VisionError(
                f"{checkpoint} is damaged, or of another version. Delete it to train the {pupil.name} afresh."
            ) from None
        for part, state in zip(optimiser.parts, saved["optimiser"], strict=True):
            part.load_state_dict(state)
        done = saved["done"]
    if done >= course.steps:
        return
    scenes, recent = source(seed + done), 0.0
    warm_up = min(100, course.steps / 5)
    for step in range(done + 1, course.steps + 1):
        loss = pupil.loss(scenes, device)
        if not loss.isfinite():  # before it reaches the checkpoint
            raise VisionError(f"The {pupil.name} diverged at step {step}. Lower its learning_rate.")
        network.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 10)
        optimiser.step(course.learning_rate * min(step / warm_up, 1.01 - step / course.steps))
        recent += (loss.item() - recent) / min(step - done, 200)
        report(pupil.name, step, course.steps, recent)
        if step % _CHECKPOINT_STEPS == 0 or step == course.steps:
            pupil.export(copy.deepcopy(network).cpu().eval(), folder / f"{pupil.name}.onnx")
            states = [part.state_dict() for part in optimiser.parts]
            draft = checkpoint.with_suffix(".draft")
            torch.save({"network": network.state_dict(), "optimiser": states, "done": step}, draft)
            draft.replace(checkpoint)
