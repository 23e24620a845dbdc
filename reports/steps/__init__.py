"""The method's steps, and what they share. All of this folder feeds the method's version.

A step has two functions. `items(report)` names the jobs that the report needs of it, given what
the steps before have stored. `run(job)` does the slow work, with no transaction open and no
writes, and returns a function that stores the outcome. That function is called in the
transaction that marks the job as done, and stores nothing that is already there. Only the
accounts of model calls and of failed searches are written at once, since they outlast a failure.
"""

from collections.abc import Callable

Save = Callable[[], None]
