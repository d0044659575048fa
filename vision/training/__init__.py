"""Fitting and export. The only importer of torch and ultralytics."""

import os

import platformdirs

# Read at import: without them ultralytics sends analytics and installs packages by itself.
_settings = platformdirs.user_cache_path("cardref", appauthor=False, ensure_exists=True)
os.environ.update(
    YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_VERBOSE="false", YOLO_CONFIG_DIR=str(_settings)
)
