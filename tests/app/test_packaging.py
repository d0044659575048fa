import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_every_package_is_in_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"][
        "packages"
    ]
    found = {
        ".".join(path.parent.relative_to(ROOT).parts)
        for top in ("cardref", "referee", "vision")
        for path in (ROOT / top).rglob("__init__.py")
    }
    assert found | {"cardref_models", "cardref_datasets"} == set(listed)
