from dataclasses import replace
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import psn_widgets as psn
from psn_widgets.crowd import WEIGHTINGS, Challenge, make_submission
from psn_widgets.io import submission_bytes, write_submission
from psn_widgets.scoring import score_network


@pytest.fixture(scope="module")
def challenge(simulated):
    teams = {"truth": simulated.truth, "prior": simulated.prior, "nothing": nx.DiGraph()}
    challenge = Challenge(simulated)
    for team, network in teams.items():
        challenge = challenge.submit(submission_bytes(make_submission(team, network, simulated)), name=f"{team}.json")
    return challenge


def test_a_submitted_file_scores_as_its_network_does(dream4, tmp_path):
    write_submission(make_submission("PKN", dream4.prior, dream4), tmp_path / "pkn.json")
    score = Challenge(dream4).submit(tmp_path / "pkn.json").entries["PKN"].score
    assert score.edges == 30
    assert score.prediction_score == pytest.approx(score_network(dream4.prior, dream4).prediction_score)


def test_the_cost_is_calibrated_on_the_teams_with_edges(challenge):
    board = challenge.leaderboard().set_index("team")
    ratios = (board["prediction_score"] / board["edges"]).drop("nothing")
    assert challenge.cost_per_edge == ratios.min()
    assert board.loc[ratios.idxmin(), "overall_score"] == pytest.approx(0)


def test_a_bad_submission_is_named_and_disturbs_no_other(challenge, simulated, tmp_path):
    good = make_submission("truth", simulated.truth, simulated)
    blank = replace(good.predictions, values=good.predictions.values.assign(K1=np.nan))
    after = challenge.submit(b'{"team"', name="cut.json").submit(tmp_path / "absent.json")
    after = after.submit(replace(good, predictions=blank)).submit(replace(good, team="bare", network=None))
    assert list(after.rejected) == ["cut.json", "absent.json", "truth", "bare"]
    assert "K1 is nan" in after.rejected["truth"]
    assert "no network" in after.rejected["bare"]
    assert after.leaderboard().equals(challenge.leaderboard())
    assert list(after.submit(good).withdraw("cut.json").rejected) == ["absent.json", "bare"]


def test_teams_can_be_switched_off_and_withdrawn(challenge):
    without = challenge.switch("prior", False)
    assert set(without.leaderboard()["team"]) == {"truth", "nothing"}
    assert set(without.composite().edges) == set(challenge.study.truth.edges)
    assert without.switch("prior", True).leaderboard().equals(challenge.leaderboard())
    assert list(challenge.withdraw("prior.json").withdraw("nothing").entries) == ["truth"]


def test_scores_weight_the_composite(challenge):
    only_true = next(arc for arc in challenge.study.truth.edges if arc not in challenge.study.prior.edges)
    scores = challenge.leaderboard().set_index("team")["prediction_score"]
    edge = challenge.composite("prediction_score").edges[only_true]
    assert edge["weight"] == pytest.approx(scores["truth"] / scores.sum())
    assert not edge["in_prior"]


@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_a_challenge_with_one_team_or_none_stays_sane(challenge, weighting):
    alone = challenge.withdraw("prior").withdraw("nothing")
    assert {weight for *_, weight in alone.composite(weighting).edges(data="weight")} == {1}
    empty = alone.withdraw("truth")
    assert empty.leaderboard().empty
    assert empty.significance().empty
    assert not empty.composite(weighting)


def test_a_challenge_needs_a_test_set(simulated):
    with pytest.raises(psn.InputError, match="test set"):
        Challenge(psn.Study(simulated.experiment))


def test_letter_case_makes_no_new_team(challenge, simulated):
    after = challenge.submit(make_submission("Truth", nx.DiGraph(), simulated))
    assert list(after.entries) == list(challenge.entries) and after.entries["truth"].score.edges == 0
    assert after.switch("Truth", False).off == {"truth"} and "truth" not in after.withdraw("Truth").entries


def test_the_wrong_file_is_told_apart(challenge, dream4):
    saved = Path(__file__).parents[1] / "export" / "simulated-version-1.psn"
    after = challenge.submit(saved).submit(make_submission("Owls", dream4.prior, dream4))
    reasons = after.submit(saved.read_bytes(), name="results.zip").rejected
    assert "is a saved analysis" in reasons[saved.name]
    assert "another study" in reasons["Owls"] and "Choose Simulated pathway" in reasons["Owls"]
    assert reasons["results.zip"].startswith("results.zip is not a submission. Hand in")
