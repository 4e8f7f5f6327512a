"""Nothing has to be compiled on a platform that the README names."""

import subprocess

import pytest

from tests.support.environment import ROOT, program

PLATFORMS = ["x86_64-manylinux_2_28", "aarch64-manylinux_2_28", "x86_64-apple-darwin", "aarch64-apple-darwin"]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_locked_dependency_has_a_wheel(platform, tmp_path, monkeypatch):
    monkeypatch.setenv("UV_PROJECT_ENVIRONMENT", str(tmp_path / "venv"))
    monkeypatch.setenv("MACOSX_DEPLOYMENT_TARGET", "14.0")
    only_wheels = ["--no-build", "--no-install-workspace", "--python-platform", platform]
    command = [program("uv"), "sync", "--frozen", "--no-dev", "--dry-run", "--offline", *only_wheels]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "cryptography" in done.stderr
