import pytest

from tests.course.work import desk as desks


@pytest.fixture(scope="module")
def desk():
    with desks.desk() as running:
        yield running


@pytest.fixture
def course(tmp_path):
    """An empty course folder."""
    (tmp_path / "my-course").mkdir()
    (tmp_path / "my-course/.rocedu-versions.json").write_text("{}")
    return tmp_path / "my-course"
