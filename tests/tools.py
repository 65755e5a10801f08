"""Finding the real programs that tests run against."""

import os
import shutil

import pytest


def require(program):
    """The program's path. Without it the test is skipped, or fails when `CI` is set."""
    path = shutil.which(program)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this test needs {program}")
    return path
