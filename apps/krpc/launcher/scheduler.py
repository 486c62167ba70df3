"""A virtual clock, and threads that take turns on it.

One thread runs at a time, until it waits or spends time. The next is the one that is due first, and
of several the one that asked first. The world moves only when none is due, so nothing depends on
the wall clock or on the system's own scheduling. Times are whole microseconds.
"""

from __future__ import annotations

import _thread
import heapq
import itertools
from typing import Callable, NoReturn

from .world import AT_LIMIT, IDLE, News, World

NEVER = 1 << 62

# A loop that only repeats itself can learn nothing new before the next tick, so it skips there once
# its repeats add up to this, and it has been through a whole pass.
BOREDOM = 24
CALL_WEIGHT = 8
READ_WEIGHT = 1


class Task:
    """One thread."""

    def __init__(self) -> None:
        self.gate = _thread.allocate_lock()
        self.gate.acquire()
        self.thread = _thread.get_ident()
        self.ticket = -1  # its one valid entry in the queue
        self.is_cancelled = False
        self.seen: set[object] = set()  # what it has asked in the tick `seen_at`
        self.seen_at = -1
        self.repeats = 0
        self.boredom = 0


class Scheduler:
    def __init__(
        self, world: World, tick: int, call_time: int, stop: Callable[[str], NoReturn]
    ) -> None:
        self.now = 0
        self.current = Task()
        self.turns = 0  # it or `now` grows for as long as the script is getting anywhere
        self.listeners = 0  # callbacks and waits that must hear of each tick's news
        self.deliver: Callable[[News], None] = lambda news: None
        self.tick = tick
        self.call_time = call_time
        self.read_time = max(1, call_time // 10)
        self._world = world
        self._stop = stop
        self._next_tick = NEVER  # the world is frozen until the first client comes
        self._queue: list[tuple[int, int, Task]] = []
        self._tickets = itertools.count()

    def start_world(self) -> None:
        """Begin the ticks on a whole second, however much time the script's imports have spent."""
        if self._next_tick == NEVER:
            self.sleep(1_000_000 - self.now % 1_000_000)
            self._next_tick = min(self._next_tick, self.now + self.tick)

    def wake(self, task: Task, time: int | None = None) -> None:
        """Make a thread due: by default now, after those that are due already."""
        task.ticket = next(self._tickets)
        heapq.heappush(self._queue, (self.now if time is None else time, task.ticket, task))

    def sleep(self, duration: int | None) -> None:
        """Let the others run for so long, or with None until woken."""
        task = self.current
        if duration is not None:
            self.wake(task, min(self.now + duration, NEVER - 1))
        chosen = self._choose()
        if chosen is not task:
            self._hand_to(chosen)
            task.gate.acquire()
        if task.is_cancelled:
            task.is_cancelled = False
            raise SystemExit

    def spend(self, question: object, weight: int) -> None:
        """Charge the running thread for a call or a read."""
        task = self.current
        if task.seen_at != self._next_tick:
            task.seen_at = self._next_tick
            task.seen.clear()
        if question in task.seen:
            task.repeats += 1
            task.boredom += weight
        else:
            task.seen.add(question)
            task.repeats = task.boredom = 0
        cost = self.call_time if weight == CALL_WEIGHT else self.read_time
        if task.boredom >= BOREDOM and task.repeats >= len(task.seen):
            cost = min(self._next_tick - self.now, self.tick)
        later = self.now + cost
        if later < self._next_tick and (not self._queue or later < self._queue[0][0]):
            self.now = later
        else:
            self.sleep(cost)

    def enter(self, task: Task) -> None:
        """For a new thread, before it does anything else."""
        task.thread = _thread.get_ident()
        task.gate.acquire()

    def leave(self) -> None:
        """For a thread that has ended."""
        self._hand_to(self._choose())

    def _hand_to(self, task: Task) -> None:
        self.current = task
        task.gate.release()

    def _first_due(self) -> int:
        queue = self._queue
        while queue and queue[0][1] != queue[0][2].ticket:
            heapq.heappop(queue)
        return queue[0][0] if queue else NEVER

    def _choose(self) -> Task:
        self.turns += 1
        while (due := self._first_due()) >= self._next_tick:
            self._advance(due)
        _, _, task = heapq.heappop(self._queue)
        task.ticket = -1
        self.now = max(self.now, due)
        return task

    def _advance(self, due: int) -> None:
        deadlock = "every thread is waiting, for something that cannot happen"
        if self._next_tick == NEVER:
            self._stop(deadlock)
        wanted = (due - self._next_tick) // self.tick + 1
        ticks, standing, news = self._world.advance(wanted, self.listeners > 0)
        self.turns += 1
        self._next_tick += ticks * self.tick
        self.now = self._next_tick - self.tick
        if standing == AT_LIMIT:
            self._stop("")
        for item in news:
            self.deliver(item)
        if standing == IDLE and self._first_due() == NEVER:
            self._stop(deadlock)


def microseconds(seconds: float) -> int:
    """At least one, so that a loop of waits always gets somewhere."""
    return max(1, round(min(seconds * 1e6, NEVER)))
