import numpy as np
import pytest

from psn_widgets import InputError, read_experiment, read_network

MIDAS = """ID:well,TR:A:CellLine,TR:B:cellline,TR:NOCYTO, TR:EGF,TR:Wnti:Stimuli,TR:MEK12i,TR:Akt:Inhibitors,DA:ALL,DV:AKT (75),DV:MEK12,
a1,1, ,1, ,0, ,0,0,100,200,
a2,1, , ,1,0,1,0,30, NaN,250,
a3, ,1, ,1,1, ,1,30,400,,
"""  # noqa: E501


def read(text, **keywords):
    return read_experiment(text.encode(), name="MD.csv", **keywords)


def test_midas():
    experiment = read(MIDAS.replace("\n", "\r"))
    assert experiment.conditions.to_numpy().tolist() == [
        ["A", "None", "None", 0],
        ["A", "EGF", "MEK12i", 30],
        ["B", "EGF+Wnti", "Akt", 30],
    ]
    np.testing.assert_array_equal(experiment.values[["AKT", "MEK12"]], [[100, 200], [np.nan, 250], [400, np.nan]])
    assert experiment.targets == {"MEK12i": ("MEK12",), "Akt": ("AKT",)}


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("TR:A:CellLine,TR:B:cellline", "TR:A:Cell type,TR:CellLine:B"),
        ("TR:EGF", "TR:Cytokine:EGF"),
        ("TR:EGF", "TR:EGF:Ligands"),
        ("TR:Akt:Inhibitors", "TR:Inhibitor:Akt"),
        ("TR:MEK12i", "TR:Treatment:MEK12i"),
        ("TR:NOCYTO", "TR:NO-LIG:Stimuli"),
        (",", ",\t"),
    ],
)
def test_other_spellings_of_midas(usual, other, assert_same):
    assert_same(read(MIDAS.replace(usual, other)), read(MIDAS))


def test_a_kind_alone_names_its_treatment_unless_the_cells_do():
    experiment = read("TR:Ligand,TR:Inhibitor,DV:A\nEGF,0,5\nTNF,1,6\n")
    assert (list(experiment.stimuli), list(experiment.inhibitors)) == (["EGF", "TNF"], ["Inhibitor"])


def test_rows_of_no_cell_line_are_reported():
    assert "No cell line is marked in 1 row" in read(MIDAS.replace("a2,1", "a2,")).summary()


def test_a_role_can_be_changed():
    text = "TR:EGF,TR:Torin,TR:LPI,TR:p38i,DV:A\n1,1,1,1,5\n"
    assert list(read(text).inhibitors) == ["p38i"]
    assert list(read(text.upper()).inhibitors) == ["P38I"]
    assert list(read(text, roles={"TR:Torin": "inhibitor", "p38i": "stimulus"}).inhibitors) == ["Torin"]
    assert read(text, targets={"Torin": "mTOR", "p38": "A"}).targets == {"Torin": ("mTOR",), "p38i": ("A",)}


def test_proteins_read_at_different_times_are_different_samples():
    experiment = read("TR:EGF,DA:B,DA:A,DV:A,DV:B\n0,0,0,10,20\n1,60,5,30,40\n")
    assert experiment.time.tolist() == [0, 5, 60]
    np.testing.assert_array_equal(experiment.values, [[10, 20], [30, np.nan], [np.nan, 40]])


def test_doses_are_reported():
    assert "Every dose of EGF counts as given: 0.1, 10" in read("TR:EGF,DV:A\n0.1,5\n10 nM,6\n").summary()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MIDAS.replace("a1,1, ", "a1,1,1"), "row 2.*more than one cell line"),
        (MIDAS.replace("a3, ,1, ,1", "a3, ,1, ,l"), "row 4, column 'TR:EGF': 'l' is not 0, 1 or a dose"),
        (MIDAS.replace("TR:EGF", "EGF"), "'EGF' has no prefix"),
        (MIDAS.replace(":", "."), "check.names = FALSE"),
        ("DA:X,DA:Y,DV:A\n1,2,3\n", "columns of time that disagree"),
    ],
)
def test_bad_midas(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("file", "shape", "scale"),
    [
        ("MCP_HepG2mod4.csv", (136, 16), "raw"),
        ("MD-BT549_main_for_null.csv", (171, 45), "raw"),
        ("MD-LGA-11211-CytoInh17phFI-BLKFollowup.csv", (95, 15), "raw"),
        ("MD-LiverDREAM.csv", (50, 7), "log"),
        ("MD-ToyMMB.csv", (18, 7), "log"),
        ("MD-ToyPB.csv", (160, 6), "log"),
        ("MD-test_average.csv", (6, 3), "raw"),
        ("MD-test_no_time0.csv", (8, 6), "log"),
    ],
)
def test_published_files(shared, file, shape, scale):
    experiment = read_experiment(shared / "data" / "wild" / file)
    assert (experiment.values.shape, experiment.scale) == (shape, scale)
    assert experiment.controls.any()


def test_published_files_need_no_keywords_to_meet_their_prior(shared):
    experiment = read_experiment(shared / "data/expected/dream4_training.csv")
    prior = read_network(shared / "data/cache/dream4/PKN-LiverDREAM.sif")
    assert "13 of the data's 13 names" in experiment.summary(prior)
    assert len(read_experiment(shared / "data/expected/hill2017_log2.csv").unknown_targets) == 5


@pytest.mark.parametrize(
    ("header", "minutes"),
    [("DA:ALL (h)", 120), ("DA:ALL_hr", 120), ("DA:Akt (S473) [h]", 120), ("DA:Akt (S473)", 2), ("DA:Cyclin H", 2)],
)
def test_the_unit_of_a_time(header, minutes):
    assert read(f"TR:EGF,{header},DV:Akt\n0,0,1\n1,2,3\n").time.tolist() == [0, minutes]


def test_each_readout_finds_its_time_whatever_the_unit():
    experiment = read("TR:EGF,DA:Akt (h),DA:ALL (min),DV:Akt,DV:ERK\n1,2,30,5,6\n")
    assert experiment.values.set_index(experiment.time).idxmax().to_dict() == {"Akt": 120, "ERK": 30}
