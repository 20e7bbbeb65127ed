"""The convention that lesson 12 credits to Spark, against Spark itself."""

import shutil
import sys
from importlib.util import find_spec

import pytest

from lib import evaluate

RELEVANT = ["a", "c", "e", "f", "g"]
RANKING = ["a", "b", "c", "d", "e"]


@pytest.fixture
def spark(missing_tool, monkeypatch, tmp_path):
    if find_spec("pyspark") is None or shutil.which("java") is None:
        missing_tool("needs Java and `uv sync --group spark`")
    from pyspark.sql import SparkSession

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    monkeypatch.setenv("SPARK_LOCAL_HOSTNAME", "localhost")
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    session = (
        SparkSession.builder.master("local[1]").config("spark.ui.enabled", False).getOrCreate()
    )
    yield session.sparkContext
    session.stop()


@pytest.mark.filterwarnings("ignore::FutureWarning")
def test_capped_ap_is_sparks(spark):
    from pyspark.mllib.evaluation import RankingMetrics

    theirs = RankingMetrics(spark.parallelize([(RANKING, RELEVANT)]))
    for k in (3, 10):
        ours = evaluate({"q": RELEVANT}, {"q": RANKING}, [f"AP(over=capped)@{k}"]).iloc[0, 0]
        assert ours == pytest.approx(theirs.meanAveragePrecisionAt(k), abs=1e-9)
