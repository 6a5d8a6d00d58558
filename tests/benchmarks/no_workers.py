"""Stands in for `Processes.submit`, where starting workers would take most of the time."""

from concurrent.futures import Future


def submit_here(self, work, *arguments):
    future = Future()
    future.set_result(work(*arguments))
    return future
