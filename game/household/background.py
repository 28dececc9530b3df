"""Lets a job that is done a step at a time hand a long piece of its work to a thread."""

from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

T = TypeVar("T")


def in_background(work: Callable[[], T]) -> Generator[None, None, T]:
    """Yield until a thread has done the work, and return what that returned. If it is closed early, it waits."""
    with ThreadPoolExecutor(1) as thread:
        future = thread.submit(work)
        while not wait([future], 0.001).done:
            yield
    return future.result()
