"""From a request's name and JSON body to a job's reply."""

import inspect
import threading
from collections.abc import Callable
from typing import Any

import msgspec

from seedscape.basics.errors import SeedscapeError, choose
from seedscape.basics.notices import notices
from seedscape.studio.session import Session
from seedscape.studio.shelf import Files

Reply = dict[str, Any]


class Job:
    def __init__(self, function: Callable[..., Reply]) -> None:
        self.function = function
        # Each job has its own lock, so that a drag never waits for a slow picture.
        self.lock = threading.Lock()
        _session, *parameters = inspect.signature(function).parameters.values()
        self.file_fields = [each.name for each in parameters if each.annotation == Files]
        self.request_type = msgspec.defstruct(
            function.__name__, map(_field_of, parameters), forbid_unknown_fields=True
        )

    def arguments(self, body: bytes) -> dict[str, Any]:
        try:
            return msgspec.structs.asdict(msgspec.json.decode(body, type=self.request_type))
        except (msgspec.DecodeError, RecursionError) as error:
            raise SeedscapeError(f"The request is not understood: {error}") from None


class Dispatcher:
    def __init__(self, included: "Dispatcher | None" = None) -> None:
        self.jobs: dict[str, Job] = dict(included.jobs) if included else {}

    def job(self, function: Callable[..., Reply]) -> None:
        """A decorator. The function takes the session, and then the request's fields."""
        self.jobs[function.__name__] = Job(function)

    def answer(self, session: Session, name: str, body: bytes) -> Reply:
        """The job's reply with its notices; or, first, the files that the page must upload."""
        job = self.jobs[choose("job", name, self.jobs)]
        arguments = job.arguments(body)
        for field in job.file_fields:
            if lacks := session.shelf.lacks(arguments[field]):
                return {"lacks": lacks}
        with job.lock, notices() as messages:
            reply = job.function(session, **arguments)
        return reply | {"notices": [session.shelf.without_folders(each) for each in messages]}


def _field_of(parameter: inspect.Parameter) -> tuple[str, Any, Any]:
    is_required = parameter.default is parameter.empty
    default = msgspec.NODEFAULT if is_required else parameter.default
    return parameter.name, parameter.annotation, default
