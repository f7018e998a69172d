"""A built wheel holds everything, and runs away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = ("checker", "models", "vision", "webui")
RUN = """
import sys
import checker, models, vision, webui.cli
assert all(package.__file__.startswith(sys.argv[1]) for package in (checker, models, vision, webui))
webui.cli.main(sys.argv[2:], standalone_mode=False)
assert "torch" not in sys.modules
"""


def test_the_wheel(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for package in PACKAGES:
        shutil.copytree(ROOT / package, source / package, ignore=shutil.ignore_patterns("__pycache__"))
    wanted = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = "import sys, setuptools.build_meta as backend; backend.build_wheel(sys.argv[1])"
    subprocess.run([sys.executable, "-c", build, tmp_path], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert wanted - set(wheel.namelist()) == set()
        wheel.extractall(site)
    assert sum(path.stat().st_size for path in site.glob("models/*.onnx")) < 10_000_000

    check = ["check", site / "webui/samples/foundations.jpg", "--game", "foundations", "--json"]
    environment = os.environ | {"PYTHONPATH": str(site)}
    printed = subprocess.check_output([sys.executable, "-c", RUN, site, *check], cwd=tmp_path, env=environment)
    assert json.loads(printed)["needs"] == {"S": "3", "H": "2", "D": "A", "C": "4"}
