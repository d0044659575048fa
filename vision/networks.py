"""Opens ONNX networks, quietly and on one thread."""

import os
from importlib.resources import files
from pathlib import Path
from typing import Any

from vision.errors import VisionError

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import
import onnxruntime

SHIPPED = Path(str(files("cardref_models")))


def open_network(path: Path) -> Any:
    onnxruntime.disable_telemetry_events()  # Windows ignores the variable
    options = onnxruntime.SessionOptions()
    # The networks are so small that a second thread costs more than it gives; decoding needs it more.
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    # Every crop has its own size, and a memory plan would be kept for each.
    options.enable_mem_pattern = False
    try:
        return onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no base
        raise VisionError(f"Cannot load the network {path}. `cardref train` makes such files.") from error
