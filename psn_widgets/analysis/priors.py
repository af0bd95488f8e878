"""A study's prior under its experiment's names. Both forms are empty for a study without one."""

import networkx as nx

from ..core import Study, align_prior
from ..core.memo import remember
from ..core.networks import compress_prior


def full_prior(study: Study) -> nx.DiGraph:
    """The whole prior, hidden nodes included."""
    return remember(study, "full prior", None, lambda: align_prior(study.prior or nx.DiGraph(), study.experiment))


def reduced_prior(study: Study) -> nx.DiGraph:
    """The prior compressed to the stimuli, readouts and drug targets; each edge has the `path` that it stands for."""
    return remember(study, "reduced prior", None, lambda: compress_prior(full_prior(study), study.experiment.roles))
