import pyarrow as pa

from lib import evaluate, read_run
from lib.formats.fingerprints import fingerprints, possible_repeats


def test_a_fingerprint_depends_on_nothing_but_its_own_pair():
    docs = ["", "a", "12345678", "123456789", "問" * 200, "x" * 256, "y" * 257]
    alone = [fingerprints(pa.array(["q"]), pa.array([doc])).item() for doc in docs]
    in_chunks = pa.chunked_array([pa.array(["skipped", *docs[:2]])[1:], [], docs[2:]])
    assert fingerprints(pa.array(["q"] * len(docs)), in_chunks).tolist() == alone
    assert len(set(alone)) == len(docs)


def test_ids_that_differ_little_have_different_fingerprints():
    pairs = [(f"{q:08}", f"{q:08}{d:08}") for q in range(200) for d in range(200)]
    pairs += [(doc, query) for query, doc in pairs]
    assert not possible_repeats(fingerprints(*map(pa.array, zip(*pairs, strict=True)))).any()


def test_ids_with_one_fingerprint_are_still_told_apart(tmp_path):
    a, b = (start + "x" * 300 for start in "ab")
    assert possible_repeats(fingerprints(pa.array(["q", "q"]), pa.array([a, b]))).all()
    (tmp_path / "run").write_text(f"q Q0 {a} 1 2 t\nq Q0 {b} 2 1 t\n")
    assert evaluate({"q": [b]}, read_run(tmp_path / "run"), "RR").iat[0, 0] == 0.5
