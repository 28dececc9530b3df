"""Walks through the screens, for their pictures, the layout test and the speed benchmark.

A tour is any public generator in this package that takes only a driver. It yields a name at each screen.
"""

import inspect
import pkgutil
from collections.abc import Callable, Iterator
from importlib import import_module

from tools.driver import Driver

Tour = Callable[[Driver], Iterator[str]]


def all_tours() -> dict[str, Tour]:
    """Return every tour, by name. One whose name is taken has its module's in front."""
    tours: dict[str, Tour] = {}
    for found in pkgutil.iter_modules(__path__, f"{__name__}."):
        for name, tour in inspect.getmembers(import_module(found.name), inspect.isgeneratorfunction):
            is_own = tour.__module__ == found.name and not name.startswith("_")
            if is_own and list(inspect.signature(tour).parameters) == ["driver"]:
                tours[f"{found.name.rpartition('.')[2]}.{name}" if name in tours else name] = tour
    return tours
