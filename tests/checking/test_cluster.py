from functools import partial
from pathlib import Path

import pytest

from pacproof import InputError
from pacproof.runtime import cluster as ours
from pacproof.runtime.files import write_whole
from pacproof.runtime.workers import run_limited

distributed = pytest.importorskip("distributed")


def test_an_empty_cluster_says_so_and_files_land_in_the_users_folder(tmp_path, monkeypatch, caplog):
    settings = {"threads_per_worker": 1, "dashboard_address": None, "host": "127.0.0.1"}
    with distributed.LocalCluster(n_workers=0, **settings) as cluster:
        with monkeypatch.context() as patch, pytest.raises(InputError, match="has no workers"):
            patch.setattr(ours, "PATIENCE_SECONDS", 2)
            list(run_limited([int], 60, 1, cluster.scheduler_address))
        assert "waiting 2 s for one" in caplog.text
        cluster.scale(1)
        cluster.wait_for_workers(1)
        monkeypatch.chdir(tmp_path)
        list(run_limited([partial(write_whole, Path("saved/a"), "text")], 60, 1, cluster.scheduler_address))
    assert (tmp_path / "saved" / "a").read_text() == "text"
