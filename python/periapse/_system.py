from collections.abc import Iterator, Mapping

from periapse import _engine
from periapse._arguments import Duration, Length, Path, encoded, metres, seconds
from periapse._picture import Picture
from periapse._records import Array, Body, Error


class Transfer:
    """The cheapest direct transfer of one synodic period, between two circular orbits."""

    def __init__(self, window: _engine.Window) -> None:
        self._window = window
        self.departure, self.arrival, self.delta_v_departure, self.delta_v_arrival = window.best()

    def __repr__(self) -> str:
        delta_v = self.delta_v_departure + self.delta_v_arrival
        return f"<Transfer from {self.departure:.0f} s to {self.arrival:.0f} s: {delta_v:.0f} m/s>"

    def draw(self) -> Picture:
        """Draw the porkchop plot of the whole window."""
        return Picture(self._window.draw())


class System(Mapping[str, Body]):
    """An immutable tree of stars, planets and moons, by name in any letter case."""

    def __init__(self, handle: _engine.System) -> None:
        self._handle = handle

    def __getitem__(self, name: str) -> Body:
        if not isinstance(name, str):
            raise KeyError(name)
        try:
            return self._handle.body(name)
        except Error as error:
            raise KeyError(error.message) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._handle.names())

    def __len__(self) -> int:
        return len(self._handle.names())

    def __repr__(self) -> str:
        return f"<System of {len(self)} bodies, with its home at {self.home.name}>"

    @property
    def home(self) -> Body:
        """The body whose day and year make the calendar."""
        return self[self._handle.home()]

    def relative_state(self, body: str, origin: str, time: Duration) -> Array:
        return self._handle.relative_state(body, origin, seconds(time, self._handle))

    def format_date(self, time: float) -> str:
        return self._handle.format_date(time)

    def transfer(
        self,
        origin: str,
        destination: str,
        *,
        after: Duration = 0,
        departure_altitude: Length | None = None,
        arrival_altitude: Length | None = None,
    ) -> Transfer:
        """Find the best window after a time. The orbits at both ends are low by default."""
        earliest = seconds(after, self._handle)
        altitudes = metres(departure_altitude), metres(arrival_altitude)
        return Transfer(self._handle.find_window(origin, destination, earliest, *altitudes))


def load_system(source: Path = "kerbol", *, terrain: Path | None = None) -> System:
    """Open a built-in system ("kerbol" or "sol"), a TOML file, or a Kopernicus config or folder.

    `terrain` is a folder of exported maps, or "smooth" for spheres.
    """
    handle = _engine.System(encoded(source))
    return System(handle if terrain is None else handle.with_terrain(encoded(terrain)))
