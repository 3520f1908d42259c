"""What `rival` does: one race in a room, with no window."""

import time
from collections.abc import Callable
from contextlib import ExitStack

from ..background import deliver
from ..engine import Level
from ..race.protocol import RoomAddress, new_code
from ..race.rival_client import RivalClient
from ..race.rules import check_race_level
from ..race.sockets import ThreadSocket
from ..race.words import name_of, trouble_text
from ..text import in_english, tr

_STEP = 0.02  # seconds between two looks at the room


def race_once(
    address: RoomAddress, level: Level, pace: int, tell: Callable[[str], object]
) -> list[dict[str, object]]:
    """Join or make a room, play one race there, and return the standings, best first.

    If the address has no code, `tell` gets a line with that of the new room.
    """
    check_race_level(level)
    if not address.code:
        tell(tr("the room is at {address}", address=(address := address._replace(code=new_code()))))

    with ExitStack() as closing:

        def connect(url: str) -> ThreadSocket:
            closing.callback((socket := ThreadSocket(url)).task.wait, 1)  # for its last words
            return socket

        client = RivalClient(connect, address, level, pace)
        try:
            while not (client.trouble or (client.race and client.race.settled)):
                time.sleep(_STEP)
                deliver()
                client.update(round(1000 * time.monotonic()))
        finally:
            trouble = client.trouble
            client.leave()
    if not (race := client.race) or not race.settled:
        assert trouble
        raise ValueError(f"{address}: {trouble_text(trouble)}")
    with in_english():
        return [
            {
                "name": name_of(each, race.level),
                "seconds": None if each.ms is None else each.ms / 1000,
                "hits": each.step_at().hits,
            }
            for each in race.standings()
        ]
