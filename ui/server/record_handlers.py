"""The handlers that need a server: its clock, and its file of records."""

from patchlens.solver.model import Json
from patchlens.ui.handlers.call import Call, Handler, patches_from
from patchlens.ui.server.attempts import Attempts
from patchlens.ui.server.records import Records, default_path

ATTEMPTS = Attempts()
RECORDS = Records(default_path())


def records(_: Call) -> Json:
    return {"records": {chart: record._asdict() for chart, record in RECORDS.all().items()}}


def start(call: Call) -> Json:
    return {"attempt": ATTEMPTS.start(str(call.json().get("chart")))}


def finish(call: Call) -> Json:
    data = call.json()
    attempt = str(data.get("attempt"))
    done = ATTEMPTS.finish(attempt, patches_from(data.get("patches")))
    if done is None:
        return {"counted": False, "best": False}
    best = RECORDS.offer(*done, str(data.get("nickname", "")), attempt)
    return {"counted": True, "best": best, "milliseconds": done.milliseconds}


def rename(call: Call) -> Json:
    data = call.json()
    RECORDS.rename(str(data.get("attempt")), str(data.get("nickname", "")))
    return {}


def withdraw(call: Call) -> Json:
    ATTEMPTS.withdraw(str(call.json().get("attempt")))
    return {}


RECORD_HANDLERS: dict[str, Handler] = {
    "records": records,
    "start": start,
    "finish": finish,
    "rename": rename,
    "withdraw": withdraw,
}
