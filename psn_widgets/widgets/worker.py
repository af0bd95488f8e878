"""Background work in which the latest request wins."""

import logging
import threading
from collections.abc import Callable

# A slider's moves share one thread, because each new thread may keep a heap of its own.
_IDLE_SECONDS = 10


class Cancelled(Exception):
    """Raised inside a job whose result is no longer wanted."""


class Worker:
    """Runs one job at a time, on a thread that ends soon after the work does. A new job replaces a waiting one."""

    def __init__(self, on_error: Callable[[Exception], None]) -> None:
        self._on_error = on_error
        self._changed = threading.Condition()
        self._unwanted = threading.Event()
        self._waiting: Callable[[], None] | None = None
        self._closed = self._has_thread = False
        self.busy = False

    def submit(self, job: Callable[[], None]) -> None:
        with self._changed:
            if self._closed:
                return
            if not self._has_thread:
                threading.Thread(target=self._work, name="psn-widgets", daemon=True).start()
            self._waiting = job
            self._unwanted.set()
            self.busy = self._has_thread = True
            self._changed.notify_all()

    def checkpoint(self, stage: str = "", fraction: float = 0.0) -> None:
        """End the running job if it is no longer wanted. This fits any `progress` argument."""
        self.pause(0)

    def pause(self, seconds: float) -> None:
        """Wait inside a job, so that a burst of requests starts only the last one's work."""
        if self._unwanted.wait(seconds):
            raise Cancelled

    def cancel(self) -> None:
        with self._changed:
            self._waiting = None
            self._unwanted.set()
            self._changed.notify_all()

    def close(self) -> None:
        self._closed = True
        self.cancel()

    def wait(self, timeout: float | None = None) -> None:
        with self._changed:
            if not self._changed.wait_for(lambda: not self.busy, timeout):
                raise TimeoutError("The widget is still computing.")

    def _work(self) -> None:
        while job := self._take():
            try:
                self._run(job)
            except BaseException:  # A thread that died here would stay busy for good.
                logging.getLogger(__name__).exception("A widget could not show this error.")

    def _run(self, job: Callable[[], None]) -> None:
        try:
            job()
        except Cancelled:
            pass
        except Exception as error:
            if not self._unwanted.is_set():
                self._on_error(error)

    def _take(self) -> Callable[[], None] | None:
        with self._changed:
            self.busy = self._waiting is not None
            self._changed.notify_all()
            self._changed.wait_for(lambda: self.busy or self._closed, _IDLE_SECONDS)
            job, self._waiting = self._waiting, None
            self._unwanted.clear()
            self.busy = self._has_thread = job is not None
            self._changed.notify_all()
            return job
