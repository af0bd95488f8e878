"""One small sheet, to be typed in many ways."""

import numpy as np

from psn_widgets import read_experiment

CONDITIONS = ["None,DMSO,0", "EGF,DMSO,30", "EGF,U0126,30", "None,U0126,120"]
READINGS = ["100,200", "900,1800", "850,250", "110,150"]
HEADER = "Stimulus,Inhibitor,Time,Akt,ERK"


def read(header, rows, readings=READINGS, **keywords):
    lines = [f"{row},{values}" for row, values in zip(rows, readings, strict=True)]
    return read_experiment("\n".join([header, *lines]).encode(), **keywords)


def typed_blocks(below, labels=lambda stimulus, number: [stimulus, number], header="Stimulus,Replicate", top=()):
    """Triplicates of six proteins under four stimuli, with the rows that `below` gives for each block."""
    rng, rows = np.random.default_rng(0), [*top]
    for stimulus in ("None", "EGF", "IGF1", "TNF"):
        block = (rng.uniform(500, 9000, 6) * rng.normal(1, 0.1, (3, 6))).round(1)
        rows += [[*labels(stimulus, number), *values] for number, values in enumerate(block, 1)]
        rows += [[*label, *np.round(values, 2)] for label, values in below(stimulus, block)]
    return read_experiment("\n".join([f"{header},A,B,C,D,E,F", *(",".join(map(str, row)) for row in rows)]).encode())


def nothing(stimulus, block):
    return []


def sd(block):
    return block.std(axis=0, ddof=1)
