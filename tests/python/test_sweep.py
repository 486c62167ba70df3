import itertools
import os
import pickle
import signal
import sys
from pathlib import Path

import numpy as np
import pytest
from distributed import Client, LocalCluster

import periapse
from periapse import Between, Normal, Sweep, Uniform

PROBE = 'duration = "10m"\n[[vessel]]\nname = "Probe"\norbit = { altitude = "100km" }\n'
ALTITUDE = "vessel.0.orbit.altitude"
INCLINATION = "vessel.0.orbit.inclination"


@pytest.fixture
def probe():
    Path("probe.toml").write_text(PROBE)
    return Path("probe.toml")


@pytest.fixture(scope="module")
def ascents_on_threads():
    table = Sweep("ascent").run(threads=2)
    summary = table.summary()
    assert summary.cases == 200
    assert 0 < summary.failed < summary.succeeded
    return table.csv()


@pytest.fixture
def cluster(tmp_path):
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path,
    ) as started:
        yield started


def cases_by_worker(cluster):
    with Client(cluster, set_as_default=False) as client:
        return client.run(lambda dask_worker: dask_worker.state.executed_count)


def test_a_cluster_gives_the_table_of_threads(cluster, ascents_on_threads):
    assert Sweep("ascent").run(cluster=cluster.scheduler_address).csv() == ascents_on_threads
    counts = cases_by_worker(cluster).values()
    assert len(counts) == 2
    assert min(counts) > 10
    assert sum(counts) >= 200


def test_so_does_one_that_has_a_worker_killed_midway(cluster, ascents_on_threads):
    nanny = cluster.workers[0]
    victim = nanny.process.process

    def kill_midway(done, total):
        if done == total // 2:
            assert any(worker.processing for worker in cluster.scheduler.workers.values())
            os.kill(victim.pid, signal.SIGKILL)

    table = Sweep("ascent").run(cluster=cluster.scheduler_address, progress=kill_midway)
    assert victim.exitcode == -signal.SIGKILL
    assert table.csv() == ascents_on_threads


def test_workers_need_no_files_and_a_client_is_left_open(cluster):
    Path("pod.toml").write_text('part = [{ type = "mk1pod_v2" }]')
    Path("pod-in-orbit.toml").write_text(PROBE + 'craft = "pod.toml"')
    sweep = Sweep("pod-in-orbit.toml", {"vessel.0.payload": [0, 100, -1]})
    for name in ("pod.toml", "pod-in-orbit.toml"):
        Path(name).unlink()
    with Client(cluster, set_as_default=False) as client:
        table = sweep.run(cluster=client)
        assert client.status == "running"
    assert table["mass"][1] - table["mass"][0] == pytest.approx(100)
    assert list(table["outcome"]) == ["succeeded", "succeeded", "refused"]
    assert np.isnan(table["mass"][2])
    assert table.summary().failures == [periapse.Failure(1, 2, "a payload is from 0 to 1e12 kg")]


def test_it_is_the_sweep_of_the_command(probe, command):
    vary = {
        ALTITUDE: Between("100km", 300e3, 3),
        INCLINATION: Normal(40, 5),
        "start": Uniform(0, "1d"),
        "vessel.0.orbit.mean_anomaly": np.array([0.1, 90]),
        "vessel.0.keep_flying": False,
    }
    table = Sweep(probe, vary, samples=2, seed=5).run()
    flags = [
        f"{ALTITUDE}=100km..300km:3",
        f"{INCLINATION}=normal:40,5",
        "start=uniform:0..1d",
        "vessel.0.orbit.mean_anomaly=0.1,90",
        "vessel.0.keep_flying=false",
    ]
    options = [f"--vary={flag}" for flag in flags]
    report = command("sweep", probe, *options, "--samples", 2, "--seed", 5, "-o", "command.csv")
    table.save("python.csv")
    assert Path("python.csv").read_bytes() == Path("command.csv").read_bytes()
    assert list(table) == list(report["rows"][0])
    assert table["case"].tolist() == list(range(12))
    assert table["inclination"] == pytest.approx(table[INCLINATION])
    assert table.units[ALTITUDE] == "m"
    found = table.summary().statistics["inclination"]
    assert found.deviation == pytest.approx(table[INCLINATION].std(ddof=1))
    assert found.percentile_95 == pytest.approx(np.percentile(table[INCLINATION], 95))
    assert "longitude, deg" in table.draw("longitude").svg()


def test_an_interrupted_sweep_resumes(probe):
    sweep = Sweep(probe, {ALTITUDE: Uniform("80km", "900km")}, samples=20)

    def interrupt(done, _):
        if done == 8:
            raise KeyboardInterrupt

    # Its traceback is kept, as an interactive session keeps it.
    with pytest.raises(KeyboardInterrupt) as kept:
        sweep.run(journal="journal", progress=interrupt)
    counts = []
    table = sweep.run(journal="journal", progress=lambda *count: counts.append(count))
    assert kept.traceback
    assert counts == [(done, 20) for done in range(9, 21)]
    assert table == sweep.run(threads=1)
    with pytest.raises(periapse.Error, match="journal: .* differs in its seed"):
        Sweep(probe, {ALTITUDE: Uniform("80km", "900km")}, samples=20, seed=1).run(
            journal="journal"
        )


def test_a_sweep_pickles_and_gives_the_world_of_a_case(probe):
    sweep = pickle.loads(pickle.dumps(Sweep(probe, {ALTITUDE: [1e5, "2Mm"]})))
    assert len(sweep) == 2
    assert np.linalg.norm(sweep.world(1).states()[0, :3]) == pytest.approx(2.6e6)
    with pytest.raises(periapse.Error, match="no case 2"):
        sweep.world(2)


@pytest.mark.parametrize(
    ("vary", "options", "cause"),
    [
        ({"vessel.0.orbit.altitud": 1}, {}, 'did you mean "altitude"'),
        ({ALTITUDE: []}, {}, "it has no values"),
        ({ALTITUDE: itertools.count()}, {}, "at most 1,000,000"),
        ({ALTITUDE: Between(1, 2, -1)}, {}, "a count must be from 0"),
        ({ALTITUDE: Uniform(1, 2)}, {"seed": -1}, "a seed must be from 0"),
    ],
)
def test_a_bad_sweep_is_refused(probe, vary, options, cause):
    with pytest.raises(periapse.Error, match=cause):
        Sweep(probe, vary, **options)


def test_an_input_is_never_replaced(probe):
    sweep = Sweep(probe, {ALTITUDE: "90km"})
    with pytest.raises(periapse.Error, match="is a scenario"):
        sweep.run().save(probe)
    with pytest.raises(periapse.Error, match="is a scenario"):
        sweep.run(journal=probe)
    assert probe.read_text() == PROBE


def test_without_dask_the_extra_is_named(probe, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ImportError, match=r"periapse\[dask\]"):
        Sweep(probe, {ALTITUDE: "90km"}).run(cluster="never reached")
