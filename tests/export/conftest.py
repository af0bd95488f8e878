import pytest

import psn_widgets as psn
from tests.export.samples import hostile_files


@pytest.fixture(scope="session")
def analysis():
    study = psn.datasets.simulated(proteins=8, replicates=2)
    analysis = psn.analyze(study, seed=3, threshold=0.4)
    analysis.gather_crowd()
    return analysis


@pytest.fixture(scope="session")
def hostile(tmp_path_factory):
    return psn.analyze(psn.read_study(*hostile_files(tmp_path_factory.mktemp("hostile"))))
