import numpy as np
import pytest

import periapse


def test_passes_agree_with_the_states_that_advancing_gives():
    world = periapse.load("lander")
    world.add_vessel("Probe", "Kerbin", [8e5, 0, 0, 0, 2100, 0])
    world.add_vessel("Station", "Kerbin", [0, 9e5, 0, 0, 0, 2000])
    passes = world.passes("500km", "4d")
    assert len(passes) > 1
    assert world.time == 0
    for row in range(len(passes)):
        twin = world.copy()
        twin.advance_to(passes.time[row])
        apart = twin.states()[passes.vessel[row] - 1] - twin.states()[passes.other[row] - 1]
        assert np.linalg.norm(apart[:3]) == pytest.approx(passes.distance[row])
        assert np.linalg.norm(apart[3:]) == pytest.approx(passes.speed[row])
    assert np.all((passes.start <= passes.time) & (passes.time <= passes.end))
    assert np.array_equal(world.passes(5e5, "4d", vessel="Station").end, passes.end)


def test_an_empty_search_has_empty_columns_and_a_bad_one_is_refused():
    world = periapse.load("rendezvous")
    assert world.passes(1, 1).distance.shape == (0,)
    with pytest.raises(periapse.Error, match="distance"):
        world.passes(-1, "1d")
    with pytest.raises(periapse.Error, match="duration"):
        world.passes("1km", float("inf"))
