"""Keeping the sound of notes."""

import errno
import os

import numpy as np
import pytest
import soundfile

from kiosk.voice.frames import read_frames, to_pcm
from kiosk.voice.hearing.recordings import Recordings
from tests.support.speech import recording


@pytest.fixture
def sound():
    return (to_pcm(np.concatenate([*read_frames(recording("the captain lied to us", "rms"))])),)


def test_a_recording_is_compressed_and_numbered_after_an_older_wav(tmp_path, sound):
    (tmp_path / "000007-abcdef.wav").touch()
    kept = tmp_path / Recordings(tmp_path).keep(sound, 1)
    assert kept.name.startswith("000008-")
    assert kept.stat().st_size < 0.7 * len(sound[0])
    said = np.frombuffer(sound[0], np.int16)
    assert np.corrcoef(soundfile.read(kept)[0], said)[0, 1] > 0.999


def test_at_the_quota_none_is_deleted_and_it_is_told_once(tmp_path, sound):
    (old := tmp_path / "000001-abcdef.wav").write_bytes(bytes(999_000))
    recordings = Recordings(tmp_path)
    assert recordings.keep(sound, 1) == ""
    (news,) = recordings.news()
    assert "voice.recordings_mb" in news
    assert (recordings.keep(sound, 1), recordings.news()) == ("", [])
    assert [*tmp_path.iterdir()] == [old]

    assert recordings.keep(sound, 2)
    assert (recordings.keep(sound, 1), recordings.news()) == ("", [news])


def test_a_full_disk_is_told_and_leaves_no_broken_file(tmp_path, sound, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    recordings = Recordings(tmp_path)
    assert recordings.keep(sound, 1) == ""
    assert "The disk is full. Move old files" in recordings.news()[0]
    assert [*tmp_path.iterdir()] == []


def test_with_no_room_set_aside_nothing_is_kept_or_said(tmp_path, sound):
    recordings = Recordings(tmp_path / "off")
    assert (recordings.keep(sound, 0), recordings.news()) == ("", [])
    assert [*tmp_path.iterdir()] == []
