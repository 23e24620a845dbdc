"""The budget of `evaluate` and `replay`, whose calls belong to no report."""

import threading

from engines.metering import BudgetSpent, Call, Outcome, Settle, Usage
from reports.budget import limit_passed


class RunMeter:
    """Implements `engines.metering.Meter`. Each use of the command may spend one report's budget.

    Calls that are in flight when it is reached can pass it.
    """

    def __init__(self) -> None:
        self.calls, self.used = 0, Usage(cost=0)
        self._lock, self._stopped = threading.Lock(), ""

    def begin(self, call: Call, *, at_most: Usage) -> Settle:
        used = self.used
        self.stop(limit_passed(used.input_tokens + used.output_tokens, used.cost or 0))
        if self._stopped:
            raise BudgetSpent(self._stopped)
        return self._settle

    def stop(self, why: str) -> None:
        self._stopped = self._stopped or why

    def _settle(self, outcome: Outcome, usage: Usage, seconds: float) -> None:
        with self._lock:
            self.calls += 1
            self.used = Usage(
                self.used.input_tokens + usage.input_tokens,
                self.used.output_tokens + usage.output_tokens,
                (self.used.cost or 0) + (usage.cost or 0),
            )
