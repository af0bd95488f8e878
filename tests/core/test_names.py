import networkx as nx
import pandas as pd
import pytest

from psn_widgets import read_experiment
from psn_widgets.core import align_prior, observable_prior
from psn_widgets.core.names import match_names, name_key, protein_of, usual_spellings


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("AKT", "akt"),
        ("IL-1α", "Il1a"),
        ("TNF alpha", "TNFa"),
        ("IκB", "Ikb"),
        ("ERK1/2", "erk12"),
        ("CDK4/6", "cdk46"),
        ("EGF", "10 ng/ml EGF"),
        ("GSK3ß", "GSK-3β"),
        ("PKCδ", "PKC-delta"),
        ("PKCθ", "PKC theta"),
        ("ＭＥＫ", "MEK"),
        ("p38\xa0MAPK", "p38_MAPK"),
    ],
)
def test_spellings_of_one_name_match(one, other):
    assert match_names([one], [other]) == {one: (other,)}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("p38", "p53"),
        ("AKT1", "AKT2"),
        ("AKT", "AKT1"),
        ("MEK1", "MEK12"),
        ("PKCα", "PKCβ"),
        ("PERK", "pERK"),
        ("Akt_pS473", "Akt_pT308"),
        ("p70", "p70 S6"),
        ("Cyclin", "Cyclin-T1"),
        ("EGF 1.0", "EGF 10"),
        ("EGF 1 ng/ml", "EGF 10 ng/ml"),
        ("CD4+", "CD4-"),
        ("MAPK13", "MAPK1/3"),
        ("CDK12", "p-CDK1/2"),
        ("1 ng/ml EGF", "10 ng/ml EGF"),
        ("RAS40", "PRAS40"),
    ],
)
def test_different_names_never_match(one, other):
    assert match_names([one], [other]) == match_names([other], [one]) == {}


@pytest.mark.parametrize(
    "site", ["Akt_pS473", "Akt_PS473", "Akt (S473)", "p-Akt", "pAkt", "phospho-Akt (Ser473)", "Akt.pT308", "Akt-S473"]
)
def test_a_protein_stands_for_its_site(site):
    assert protein_of(site) == "Akt"
    assert match_names(["AKT"], [site, "Bad"]) == {"AKT": (site,)}


@pytest.mark.parametrize(
    "name",
    [
        "AKT1;S473",
        "AKT1:S473",
        "AKT1|S473",
        "AKT1(S473);",
        "AKT1 [pS473]",
        "AKT1 p.S473",
        "AKT1pS473",
        "AKT1-S473-p",
        "pAKT1 (MFI)",
        "AKT1_S473 mean",
        "AKT1 (pg/ml)",
        "AKT1 10 ng/ml",
    ],
)
def test_a_protein_stands_for_its_name_in_an_export(name):
    assert match_names(["Akt1", "AKT2"], [name]) == {"Akt1": (name,)}


def test_a_site_matches_itself_in_another_notation():
    known = ["ERK_pT202_Y204", "ERK_pS29"]
    assert match_names(["p-ERK (Thr202/Tyr204)"], known) == {"p-ERK (Thr202/Tyr204)": ("ERK_pT202_Y204",)}


def test_spellings_that_the_known_names_tell_apart_stay_apart():
    assert match_names(["Rb", "RB"], ["Rb", "Rβ"]) == {"Rb": ("Rb",)}


def test_an_alias_reaches_sites_and_never_hides_a_known_name():
    known = ["ERK_pT202", "MEK"]
    assert match_names(["mapk1", "MEK"], known, {"MAPK1": "ERK", "MEK": "ERK"}) == {
        "mapk1": ("ERK_pT202",),
        "MEK": ("MEK",),
    }


def test_the_usual_spelling_ignores_order():
    names = ["il1a", "IL1a", "Il1a", "il1a", "egf", "EGF"]
    assert usual_spellings(names) == usual_spellings(reversed(names))
    assert set(usual_spellings(names).values()) == {"il1a", "EGF"}


def test_punctuation_alone_is_still_a_name():
    assert name_key("/") != name_key("_")


def test_a_prior_takes_the_names_of_the_data():
    table = pd.DataFrame({"Stimulus": ["IL-1α"], "Inhibitor": ["PI3Ki"], "Akt_pS473": [2.0], "Akt_pT308": [3.0]})
    experiment = read_experiment(table, aliases={"PIK3CA": "PI3K"})
    prior = nx.DiGraph()
    nx.add_path(prior, ["il1a", "ras", "PIK3CA", "akt"], sign=1)
    into_akt = {("PI3K", "Akt_pS473"), ("PI3K", "Akt_pT308")}
    assert set(align_prior(prior, experiment).edges) == {("IL-1α", "ras"), ("ras", "PI3K"), *into_akt}
    assert set(observable_prior(prior, experiment).edges) == {("IL-1α", "PI3K"), *into_akt}
