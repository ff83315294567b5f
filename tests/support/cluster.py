"""A Ray cluster that stays on this machine."""

import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

LOOPBACK = "127.0.0.1"


@contextmanager
def local_cluster():
    """A head with no CPUs, on loopback. Add workers with `add_worker`.

    Enter it before importing Ray, which reads some of these settings only once.
    """
    folder = Path(tempfile.mkdtemp(prefix="ray"))  # short, since Ray puts sockets in it
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(folder))  # for the token that Ray makes
        patch.setenv("RAY_TMPDIR", str(folder))
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # loopback only, on any system
        patch.setenv("RAY_raylet_start_wait_time_s", "120")  # for a busy machine
        from ray._private import node, ray_constants
        from ray.cluster_utils import Cluster

        patch.setattr(ray_constants, "ENABLE_RAY_CLUSTER", False)  # in case Ray was imported already
        # Even with statistics off, the dashboard's process calls Ray's server and cloud metadata services.
        patch.setattr(node.Node, "start_api_server", lambda *_, **__: None)
        cluster = Cluster()
        try:
            quick = {"health_check_period_ms": 1000, "health_check_initial_delay_ms": 0}
            _add(cluster, num_cpus=0, include_dashboard=False, no_monitor=True, _system_config=quick)
            yield cluster
        finally:
            cluster.shutdown()
            shutil.rmtree(folder, ignore_errors=True)


def add_worker(cluster):
    return _add(cluster, num_cpus=1)


def _add(cluster, **options):
    small = {"object_store_memory": 80 * 2**20, "num_gpus": 0, "include_log_monitor": False}
    return cluster.add_node(node_ip_address=LOOPBACK, **small, **options)
