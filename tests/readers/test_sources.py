import bz2
import gzip
import io
import lzma
import pickle
import sys
import tarfile
import zipfile
from random import Random

import py7zr
import pytest

from socroles_core import common
from socroles_core.errors import InputError
from socroles_core.readers import read, sort_files, source_files
from socroles_core.readers.io import archives
from tests.readers.exports import encoded, mail, opened, slack, written

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, encoded(content))
    return packed.getvalue()


def seven_zipped(files, **options):
    packed = io.BytesIO()
    with py7zr.SevenZipFile(packed, "w", **options) as archive:
        for name, content in files.items():
            archive.writestr(encoded(content), name)
    return packed.getvalue()


def tarred(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(encoded(content))
            archive.addfile(entry, io.BytesIO(encoded(content)))
    return packed.getvalue()


def compressed(module):
    return lambda files: module.compress(tarred(files))


PACKERS = {"zip": zipped, "7z": seven_zipped} | {
    f"tar.{suffix}": compressed(module) for suffix, module in {"gz": gzip, "bz2": bz2, "xz": lzma, "zst": zstd}.items()
}


def read_packed(tmp_path, name, content):
    return read(written(tmp_path, {name: content}) / name)


@pytest.mark.parametrize("suffix", PACKERS)
def test_an_archive_gives_what_its_folder_gives_whatever_it_is_called(tmp_path, suffix):
    litter = {"__MACOSX/général/._2024-01-01.json": b"\0\5\26\7", ".DS_Store": b"\0"}
    packed = PACKERS[suffix](slack() | litter)
    assert read_packed(tmp_path, "download", packed).digest == opened(tmp_path, slack()).digest


@pytest.mark.parametrize("suffix", ["zip", "tar.gz"])
def test_members_of_any_size_come_out_whole_and_the_small_ones_make_no_file_each(tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(archives, "CHUNK_BYTES", 100)
    random = Random(1)
    contents = {f"{number:02}": random.randbytes(size) for number, size in enumerate([0, 99, 100, 1, 101, 250, 7] * 3)}
    packed = PACKERS[suffix](contents | {"inner.zip": zipped({"deep": b"a"}), "inner.gz": gzip.compress(b"b")})
    with source_files(written(tmp_path, {"download": packed}) / "download") as files:
        for file, content in zip(files, [*contents.values(), b"b", b"a"], strict=True):
            with pickle.loads(pickle.dumps(file)).open() as stream:
                assert stream.read() == content
            assert (file.size, file.content(), file.start(50)) == (len(content), content, content[:50])
        assert len({file.source for file in files[: len(contents)] if file.size < 100}) == 1


@pytest.mark.parametrize("suffix", PACKERS)
@pytest.mark.parametrize("share", [0.1, 0.6, 0.99])
def test_a_cut_off_archive_is_refused(tmp_path, suffix, share):
    packed = PACKERS[suffix](slack())
    with pytest.raises(InputError, match=rf"^dump\.{suffix}: .* cut off"):
        read_packed(tmp_path, f"dump.{suffix}", packed[: int(len(packed) * share)])


def test_a_tar_cut_between_two_members_is_refused(tmp_path):
    with pytest.raises(InputError, match="cut off"):
        read_packed(tmp_path, "dump.tar", tarred({"a": "x", "b": "y"})[:1024])


def test_archives_inside_archives_are_known_by_their_whole_path(tmp_path):
    written(tmp_path, {"list.zip": zipped({"2024/May.txt.gz": gzip.compress(b"text")})})
    with source_files(tmp_path / "list.zip") as [file]:
        assert (str(file.path), file.head) == ("list.zip/2024/May.txt", b"text")


def test_a_stream_with_the_window_of_reddits_dumps_opens(tmp_path):
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 28})
    packed = packer.compress(mail()["2024-January.txt"].encode()) + packer.flush()
    assert len(read_packed(tmp_path, "list.zst", packed).messages) == 3


@pytest.mark.parametrize("suffix", PACKERS)
def test_an_archive_that_expands_too_far_is_refused(tmp_path, suffix):
    with pytest.raises(InputError, match="more than 200 times"):
        read_packed(tmp_path, f"dump.{suffix}", PACKERS[suffix]({"a.csv": bytes(3_000_000)}))


def test_archives_inside_an_archive_share_its_limit(tmp_path):
    inner = gzip.compress(bytes(900_000))
    with pytest.raises(InputError, match=r"outer\.zip.*more than 200 times"):
        read_packed(tmp_path, "outer.zip", zipped({f"{number}.gz": inner for number in range(5)}))


def test_endless_nesting_is_refused(tmp_path):
    packed = b"text"
    for _ in range(10):
        packed = gzip.compress(packed)
    with pytest.raises(InputError, match="nested"):
        read_packed(tmp_path, "dump.gz", packed)


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize("name", ["../a.csv", "a/../../a.csv", "/a.csv", "..\\a.csv", "C:\\a.csv"])
def test_a_path_outside_the_archive_is_refused(tmp_path, pack, name):
    with pytest.raises(InputError, match="outside itself"):
        read_packed(tmp_path, "dump", pack({name: "x"}))


@pytest.mark.parametrize("hides_names", [False, True])
def test_an_encrypted_7z_is_refused(tmp_path, hides_names):
    with pytest.raises(InputError, match="encrypted"):
        read_packed(tmp_path, "dump.7z", seven_zipped(mail(), password="word", header_encryption=hides_names))


def test_an_encrypted_zip_is_refused(tmp_path):
    packed = bytearray(zipped(mail()))
    packed[packed.index(b"PK\x01\x02") + 8] |= 1
    with pytest.raises(InputError, match="encrypted"):
        read_packed(tmp_path, "dump.zip", bytes(packed))


def test_a_workbook_is_not_taken_apart(tmp_path):
    written(tmp_path, {"posts.xlsx": zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""})})
    with source_files(tmp_path / "posts.xlsx") as files:
        assert [str(file.path) for file in files] == ["posts.xlsx"]


def test_progress_is_not_told_for_each_of_many_files(tmp_path, monkeypatch):
    monkeypatch.setattr(common, "SECONDS_BETWEEN_REPORTS", float("inf"))
    packed, told = zipped({f"{number}.json": [number] for number in range(50)}), []
    with source_files(written(tmp_path, {"a.zip": packed}), progress=lambda task, _: told.append(task)) as files:
        sort_files(files, lambda task, _: told.append(task))
    assert [task.split()[0] for task in told] == ["Looking", "Unpacking", "Recognising"]
