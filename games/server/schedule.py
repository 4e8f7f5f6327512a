"""What the sweeper does again and again. An app lists its jobs as `JOBS` in its `periodic.py`."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TypeAlias

from django.apps import apps
from django.utils.module_loading import module_has_submodule

Jobs: TypeAlias = Mapping[Callable[[], object], float]
"""Each job, with the seconds from one run to the next. They share a thread, so each must be brief."""

OFTEN = 0.2
SELDOM = 300.0


def all_jobs() -> Jobs:
    owners = [app.name for app in apps.get_app_configs() if module_has_submodule(app.module, "periodic")]
    return {job: every for app in owners for job, every in import_module(f"{app}.periodic").JOBS.items()}
