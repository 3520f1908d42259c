"""Detects old versions of Orca, Linux's screen reader, which miss part of what AccessKit says."""

from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, new_method_call
from jeepney.io.blocking import open_dbus_connection, unwrap_msg

_LAUNCHER = DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Bus")
_REGISTRY = DBusAddress("/org/a11y/atspi/registry", *["org.a11y.atspi.Registry"] * 2)


def is_old() -> bool:
    """Whether the running screen reader is an old Orca, such as 43, by the events it listens for.

    That one hears no announcement and reads no field, but speaks a new description.
    """
    try:
        (address,) = _ask("SESSION", _LAUNCHER, "GetAddress")
        (listeners,) = _ask(address, _REGISTRY, "GetRegisteredEvents")
    except (OSError, KeyError, ValueError, RuntimeError, DBusErrorResponse):
        return False
    events = " ".join(event for _, event in listeners)
    return "AccessibleDescription" in events and "Announcement" not in events


def _ask(bus: str, service: DBusAddress, method: str) -> Any:
    """Call a method of a service on a D-Bus, and return its results, whatever their types."""
    with open_dbus_connection(bus) as link:
        return unwrap_msg(link.send_and_get_reply(new_method_call(service, method), timeout=1))
