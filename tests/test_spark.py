import os
import shutil
import sys

import pytest
from foods import LINES

import simsearch
from simsearch.domain.training import train
from simsearch.spark import udf

# PySpark warns about newer releases of its own dependencies, and leaves its sockets to the collector.
pytestmark = pytest.mark.filterwarnings(
    "ignore::FutureWarning", "ignore::DeprecationWarning", "ignore::pytest.PytestUnraisableExceptionWarning"
)


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    sql = [pytest.importorskip(module) for module in ("pandas", "pyarrow", "pyspark.sql")][-1]
    if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
        pytest.skip("Spark needs Java")
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1",
        "spark.ui.enabled": "false",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_LOCAL_HOSTNAME", "localhost")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        session = sql.SparkSession.builder.master("local[1]").config(map=settings).getOrCreate()
        yield session
        session.stop()


def test_a_checker_and_a_suggester_on_local_spark(spark):
    correct, suggest = udf(train(LINES)), udf(simsearch.build(["pork", "milk"]), k=1)
    rows = [(0, "Grilled chicken breadt", "prok"), (1, None, None), (2, "Milk, 1 cup", "x" * 5000)]
    table = spark.createDataFrame(spark.sparkContext.parallelize(rows, 2), "id int, name string, word string")
    found = table.select("id", correct("name"), suggest("word")).collect()
    assert sorted(map(tuple, found)) == [
        (0, "Grilled chicken breast", ["pork"]),
        (1, None, None),
        (2, "Milk, 1 cup", []),
    ]
    # The model travels as a broadcast, and not with each task.
    from pyspark import cloudpickle

    assert len(cloudpickle.dumps(correct.func)) < 10_000


def test_names_are_matched_on_local_spark(spark):
    places = simsearch.build(["New York", "Newark"], language=None)
    table = spark.createDataFrame(
        [(0, "York, New"), (1, None), (2, "x" * 5000), (3, "")], "id int, name string"
    )
    found = dict(table.select("id", udf(places, k=1, match=True)("name")).collect())
    assert [row.asDict() for row in found.pop(0)] == [places.match("York, New")[0]._asdict()]
    assert found == {1: None, 2: [], 3: []}


def test_only_a_suggester_matches():
    with pytest.raises(simsearch.InputError, match="needs a Suggester"):
        udf(train(LINES), match=True)


def test_only_a_model_makes_a_udf():
    with pytest.raises(simsearch.InputError):
        udf("en")
