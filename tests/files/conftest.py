import pytest

from svmviz import read_dataset
from tests.files.samples import encoded


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "data"
        path.write_bytes(encoded(content))
        return read_dataset(path, **options)

    return read
