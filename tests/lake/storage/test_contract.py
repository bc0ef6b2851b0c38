"""What a folder and a bucket must both do."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from redian.errors import ChangedError, DamagedFileError
from redian.home import Home
from redian.ingest.crawl.pace import Pace
from redian.lake.records import IMPORTS
from redian.lake.stamps import Recipe
from redian.lake.storage import bucket
from redian.lake.storage.numbered import Numbered


def test_files_keep_their_names_and_a_version_follows_the_content(any_home):
    storage, names = any_home.storage, ["state/a b/100%25.json", "state/day=1/x", "state/体育?#.json"]
    for name in (*names, "stateless"):
        storage.put(name, name.encode())
    listed = storage.list("state")
    assert list(listed) == names
    assert [storage.get(name).decode() for name in listed] == names
    assert listed == {name: storage.version(name) for name in names}

    storage.put(names[0], b"other")
    with pytest.raises(ChangedError):
        storage.open(names[0], listed[names[0]])
    assert storage.copy(names[0], names[1]) == storage.version(names[1])
    assert storage.get(names[1]) == b"other"
    storage.delete(*names, "state/never there")
    assert (storage.list("state"), storage.get(names[0]), storage.version(names[0])) == ({}, None, None)


@pytest.mark.parametrize("content", [b"", b"PAR1", b"not Parquet" * 9999], ids=["empty", "cut", "long"])
def test_a_file_that_is_not_parquet_is_damaged(any_home, content):
    any_home.storage.put(any_home.lake.file(IMPORTS, "batch"), content)
    for read in (any_home.lake.stamp, any_home.lake.read):
        with pytest.raises(DamagedFileError):
            read(IMPORTS, "batch")


def test_a_stamp_is_found_in_a_long_footer(any_home):
    stamp = any_home.lake.write(
        IMPORTS, "batch", IMPORTS.from_rows([{"title": "x"}]), Recipe("1", inputs="long" * 50_000)
    )
    assert any_home.lake.stamp(IMPORTS, "batch") == stamp


def test_a_file_too_large_for_one_request_is_moved_and_copied_in_parts(any_home, monkeypatch, tmp_path):
    monkeypatch.setattr(bucket, "_PART_BYTES", 5 * 2**20)
    monkeypatch.setattr(bucket, "_LARGEST_COPY", 2**20)
    storage, content = any_home.storage, random.Random(0).randbytes(6 * 2**20)
    with storage.aside("state/large") as aside:
        aside.write_bytes(content)
        version = storage.move_in(aside, "state/large")
    versions = {"state/large": version, "state/copy": storage.copy("state/large", "state/copy")}
    assert storage.list("state") == versions
    assert storage.download("state/copy", tmp_path / "copy") == versions["state/copy"]
    assert (tmp_path / "copy").read_bytes() == content


def test_of_racing_creators_exactly_one_wins_even_with_the_same_content(any_home):
    with ThreadPoolExecutor(6) as pool:
        for name in map("state/{}".format, range(10)):
            assert sum(pool.map(any_home.storage.create, [name] * 6, [b"same"] * 6)) == 1


def test_a_number_that_has_come_and_gone_cannot_be_claimed(any_home):
    series = Numbered(any_home.storage, "state/series")
    assert [series.claim(number, b"%d" % number) for number in (1, 2, 2, 3, 1)] == [True, True, False, True, False]
    assert series.latest() == (3, b"3")


def test_a_lock_has_one_holder_at_a_time(any_home):
    inside, crowds = [], []

    def hold(_):
        with Home(any_home.address).storage.lock("test"):
            inside.append(1)
            time.sleep(0.05)
            crowds.append(len(inside))
            inside.pop()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(hold, range(3)))
    assert crowds == [1, 1, 1]


def test_workers_that_share_only_the_home_share_a_hosts_rate_and_its_pauses(any_home):
    def new_pace():
        return Pace(Home(any_home.address).storage, "host", threading.Event())

    def crawl(pace):
        return [pace.wait(0.1, lambda seconds: None) or time.time() for _ in range(4)]

    started = time.time()
    new_pace().hold(0.3)
    with ThreadPoolExecutor(3) as pool:
        times = sorted(at for own in pool.map(crawl, [new_pace() for _ in range(3)]) for at in own)
    assert all(at - started >= 0.3 + 0.1 * turn for turn, at in enumerate(times))
    assert len(any_home.storage.list(".locks/turns/host")) < len(times)


def test_a_throwaway_copy_inside_the_homes_folder_is_a_home_of_its_own(any_home):
    """As `redian tune` makes one."""
    any_home.lake.write(IMPORTS, "batch", IMPORTS.from_rows([{"title": "x"}]))
    copy = any_home.copy_to(any_home.path / ".trial")
    assert not copy.is_bucket
    assert copy.lake.read(IMPORTS, "batch") == any_home.lake.read(IMPORTS, "batch")
    copy.lake.remove(IMPORTS, "batch")
    assert any_home.lake.names(IMPORTS) == ["batch"]


def test_the_users_files_are_paths_that_follow_the_home(any_home):
    any_home.save(any_home.rules / "a.yaml", b"first")
    any_home.save(any_home.rules / "b.yaml", b"goes")
    any_home.storage.put("rules/a.yaml", b"second")
    any_home.storage.put("redian.yaml", b"workers: 7")
    any_home.storage.delete("rules/b.yaml")

    later = Home(any_home.path)
    assert later == any_home
    assert {path.name: path.read_text() for path in later.rules.iterdir()} == {"a.yaml": "second"}
    assert later.settings.workers == 7
    later.discard(later.rules / "a.yaml")
    assert list(later.refresh()) == ["redian.yaml"]
