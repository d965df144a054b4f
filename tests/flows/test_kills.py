import pytest

from scripts.proofs import kill_proof


def test_a_few_kills_lose_nothing(tmp_path):
    proof = kill_proof.Proof(tmp_path, seed=3)
    while proof.tally["kills"] < 4 or not proof.tally["turns answered"]:
        proof.one_life()
    assert proof.tally["turns answered"]


def test_the_proof_notices_a_lost_turn(tmp_path, monkeypatch):
    def without_the_log(folders, read=kill_proof.left_behind):
        folders.database.with_name("kiosk.sqlite-wal").unlink(missing_ok=True)
        return read(folders)

    def play_on(proof):
        for _ in range(50):
            proof.one_life()

    monkeypatch.setattr(kill_proof, "left_behind", without_the_log)
    with pytest.raises(SystemExit, match="differs"):
        play_on(kill_proof.Proof(tmp_path, seed=3))
