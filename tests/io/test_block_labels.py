import pytest

from psn_widgets import InputError
from tests.io.sheets import read


@pytest.mark.parametrize(
    ("header", "rows", "column"),
    [
        ("Stimulus,Inhibitor", ["None,DMSO", ",MEKi", "EGF,DMSO", ",MEKi"], "Stimulus"),
        ("Stimulus,Replicate", ["TNF,1", ",2", "EGF,1", ",2"], "Stimulus"),
        ("Stimulus,Time,Rep", ["EGF,5,a", "EGF,,b", "EGF,30,a", "EGF,,b"], "Time"),
    ],
)
def test_a_condition_typed_once_for_its_block_is_refused(header, rows, column):
    with pytest.raises(InputError, match=f"row 3, column '{column}'.*same as above"):
        read(f"{header},Akt,ERK", rows)


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("Stimulus,Replicate", ["EGF,1", ",1", "EGF,2", ",2"]),
        ("Stimulus,Lane", ["EGF,1", ",2", "EGF,1", ",2"]),
        ("Stimulus,Time", ["EGF,30", ",0", "TNF,30", ",0"]),
        ("Stimulus,Well", ["EGF,A1", ",A2", "TNF,A3", ",A4"]),
    ],
)
def test_blank_controls_between_treated_samples_are_read(header, rows):
    assert read(f"{header},Akt,ERK", rows).controls.tolist() == [False, True, False, True]


def test_an_empty_column_of_inhibitors_names_no_drug():
    assert read("Stimulus,Inhibitor,Akt,ERK", ["None,", "None,", "EGF,", "EGF,"]).inhibitors.shape == (4, 0)
