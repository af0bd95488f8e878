import io
import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from psn_widgets import InputError, read_network
from psn_widgets.core import limits

SIGNED = {("A", "B"): 1, ("A", "C"): 1, ("B", "C"): -1}
OMNIPATH = (
    "source target source_genesymbol target_genesymbol is_directed is_stimulation is_inhibition "
    "consensus_direction consensus_stimulation consensus_inhibition\n"
    "P1 P2 A B True True False True True False\n"
    "P2 P3 B C True True True True False True\n"
    "P3 P4 C D True True True True True True\n"
    "P4 P5 D  False False False False False False\n"
    "COMPLEX:P1_P3 P6 A_C F_1 True False True True False True\n"
).replace(" ", "\t")


def signs(graph):
    return nx.get_edge_attributes(graph, "sign")


def read(text, name):
    return read_network(text.encode(), name=name)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("x.sif", "A 1 B C\nB -1 C\n"),
        ("x.SIF", "\ufeffA\t1\tB\tC\t\r\n\r\nB -1 C"),
        ("x.sif", "# prior\n#C\t1\tA\nsource\tinteraction\ttarget\nA\tactivates\tB\tC\nB\tinhibits\tC\n"),
        ("x.sif", "A -> B\nA  up-regulates  C\nB inactivation C\n"),
        ("x.sif", "A 1 B 0.9\nA 1 C 1\nB -1 C 0.5\n"),
        ("x.sif", "A\tactivates\tC\nA activates B\t\nC inhibited by B\n"),
        ("x.sif", "A -> B -| C\nA 1 C # from a review\n"),
        ("x.csv", "source,target,interaction,type\nA,B,binding,activation\nA,C,pp,activation\nB,C,pp,inhibition\n"),
        ("x.txt", "A\t1\tB\nA\t1\tC\nB\t−1\tC\n"),
        (None, "A 1 B C\nB -1 C\n"),
        ("x.csv", "source,target,sign\nA,B,1\nA,C,+\nB,C,-\n"),
        (
            "x.csv",
            "My prior\n\nTo; From; Effect; PMID\nB; A; Activation; 1\nC; A; activation; 2\nC; B; Inhibition; 3\n",
        ),
        ("x.csv", "source,target,sign\nA,B,+\nA,C,+\nB,C,–\n"),
        ("x.csv", "SUID,interaction,name\n7,1,A (1) B\n8,activates,A (activates) C\n9,-1,B (-1) C\n"),
        ("x.csv", "SUID,interaction,name,source,target\n7,1,A (1) B,1,2\n8,1,A (1) C,1,3\n9,-1,B (-1) C,2,3\n"),
        ("x.csv", "A,B,1\nA,C,1\nB,C,-1\n"),
        ("x.csv", "A,1,B\nA,1,C\nB,-1,C\n"),
        ("x.tsv", "source\ttarget\tweight\nA\tB\t1\nA\tC\t0.5\nB\tC\t-1\n"),
        ("x.tsv", "ENTITYA\tENTITYB\tEFFECT\nA\tB\tup-regulates\nA\tC\tup-regulates\nB\tC\tdown-regulates activity\n"),
    ],
)
def test_one_network_in_many_spellings(name, text):
    assert signs(read(text, name)) == SIGNED


@pytest.mark.parametrize("lone", ["lone protein", "CDK inhibitor 1A"])
def test_sif_holds_spaces_lone_nodes_and_self_loops(lone):
    graph = read(f"p38 MAPK\tpp\tp38 MAPK\n{lone}\n", "x.sif")
    assert (list(graph), signs(graph)) == (["p38 MAPK", lone], {("p38 MAPK", "p38 MAPK"): 0})


def test_and_gates_are_no_proteins():
    graph = read("A 1 and1\nB -1 and1\nand1 1 C\n", "x.sif")
    assert signs(graph) == {("A", "C"): 1, ("B", "C"): -1}
    assert "and1" not in graph


def test_unknown_and_disputed_signs_are_reported():
    graph = read("A tickles B\nB 1 C\nB -1 C\nB 1 C\nC pp D\nC -1 D\n", "x.sif")
    assert signs(graph) == {("A", "B"): 0, ("B", "C"): 0, ("C", "D"): -1}
    assert "'tickles'" in graph.graph["notes"][0]
    assert "both signs" in graph.graph["notes"][1]


def test_omnipath():
    expected = {("A", "B"): 1, ("B", "C"): -1, ("C", "D"): 0, ("D", "P5"): 0, ("P5", "D"): 0}
    expected |= {("A", "F_1"): -1, ("C", "F_1"): -1}
    assert signs(read(OMNIPATH, "interactions.tsv")) == expected
    assert signs(read(OMNIPATH.replace("True", "1").replace("False", "0"), "interactions")) == expected
    assert signs(read_network(pd.read_csv(io.StringIO(OMNIPATH), sep="\t"))) == expected


def test_names_that_look_like_numbers_or_gaps_are_names():
    assert list(read("source,target\n007,NA\n1.10,1e5\n", "x.csv").edges) == [("007", "NA"), ("1.10", "1e5")]


def test_a_networkx_graph_is_copied_with_plain_values():
    given = nx.MultiGraph([(1, "B", {"sign": np.int64(-1), "probability": np.float32(0.5)})])
    graph = read_network(given)
    assert json.dumps(graph.edges["B", "1"]) == json.dumps(graph.edges["1", "B"]) == '{"sign": -1, "probability": 0.5}'
    assert "undirected" in graph.graph["notes"][0]


def test_cytoscape_numbers_its_nodes():
    nodes = [{"data": {"id": "61", "name": "A"}}, {"data": {"id": "62", "name": "B"}}]
    edges = [{"data": {"id": "63", "source": "61", "target": "62", "interaction": "inhibits", "probability": "0.5"}}]
    for document in ({"elements": {"nodes": nodes, "edges": edges}}, {"elements": nodes + edges}, nodes + edges):
        graph = read(json.dumps(document), "x.cyjs")
        assert (signs(graph), graph.edges["A", "B"]["probability"]) == ({("A", "B"): -1}, 0.5)


@pytest.mark.parametrize(
    "column",
    [
        {"EFFECT": "down-regulates activity"},
        {"type": "inhibition"},
        {"is_stimulation": False, "is_inhibition": True},
        {"weight": -0.5},
    ],
)
def test_a_table_that_went_through_cytoscape_keeps_its_signs(column):
    graph = nx.DiGraph([("A", "B", {"interaction": "interacts with", **column})])
    for text in ("\n".join(nx.generate_graphml(graph)), json.dumps(nx.cytoscape_data(graph))):
        assert signs(read(text, None)) == {("A", "B"): -1}


def test_a_weight_does_not_overrule_an_unknown_sign():
    assert signs(read("source,target,sign,weight\nA,B,0,-2\n", "x.csv")) == {("A", "B"): 0}


def test_signs_under_an_unknown_header_are_pointed_out():
    graph = read("source,target,Effect on target\nA,B,inhibits\nB,C,activates\n", "x.csv")
    assert "If 'Effect on target' gives the signs" in graph.graph["notes"][0]


def test_graphml_with_numbered_nodes():
    numbered = nx.DiGraph([("n0", "n1", {"sign": -1.0})])
    nx.set_node_attributes(numbered, {"n0": "A", "n1": "B"}, "name")
    assert signs(read("\n".join(nx.generate_graphml(numbered)), None)) == {("A", "B"): -1}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("x.sif", " \n", "is empty"),
        ("x.sif", "A 1 B\nB -1", "row 2: 'B -1' is not `source relation target`"),
        ("x.sif", "A B 1\n", "row 1"),
        ("x.sif", "A,1,B\nB,1,C\n", "no edge"),
        ("x.csv", "source,target,sign\nA,B,1\nB,", "row 3.*cut short"),
        ("x.csv", "source,target,sign\n,B,1\n", "row 2, column 'source'"),
        ("x.csv", "source,target,sign\nA,,1\n", "row 2, column 'target'"),
        ("x.csv", "source,target,probability\nA,B,high\n", "row 2, column 'probability'"),
        ("x.csv", ",A,B\nA,0,1\nB,0,0\n", "no columns of sources and targets"),
        ("x.csv", "interaction,name\npp,edge 1\n", "row 2, column 'name'"),
        ("x.tsv", 'source\ttarget\tnote\nA\tB\t"as in\nB\tC\t5" end\n', "row 2: a quotation mark"),
        ("x.cx2", '[{"CXVersion": "2.0"}]', "Export the network as GraphML"),
        ("x.graphml", "<graphml><graph><node id=", "not GraphML"),
        ("x.cyjs", '{"elements": {"edges": [{}]}}', "not Cytoscape JSON"),
        ("x.json", '{"team": "A"}', "no nodes or edges"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(name, text, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(text, name)


def test_a_network_past_the_limit_is_refused():
    with pytest.raises(InputError, match="1,000,000 edges"):
        read("A 1 B\n" * (limits.MAX_EDGES + 1), "x.sif")


@pytest.mark.parametrize(
    ("file", "nodes", "edges"),
    [
        ("PKN-ExtLiverMSBmodUP.sif", 82, 118),
        ("PKN-LiverDREAM_PKN_Subnetwork_AddFeedback.sif", 17, 20),
        ("PKN-ToyMMB.sif", 15, 16),
        ("PKN-ToyMMB_FeedbackAnd.sif", 15, 17),
        ("PKN-ToyPB.sif", 30, 33),
        ("test_double.sif", 5, 4),
    ],
)
def test_published_files(shared, file, nodes, edges):
    graph = read_network(shared / "data" / "wild" / file)
    assert (len(graph), len(graph.edges)) == (nodes, edges)
    assert set(signs(graph).values()) == {1, -1}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("prior.sif", "B\tactivated by\tA\nC\tis inhibited by\tB\nC\tbinds\tD"),
        ("reactome.tsv", "Gene1\tGene2\tDirection\nB\tA\t<-\nB\tC\t-|\nC\tD\t-"),
        ("kegg.csv", "from,to,type,subtype\nA,B,PPrel,activation\nB,C,PPrel,inhibition\nC,D,PPrel,binding"),
        ("notes.csv", "Source gene,Target gene,Action,PMID\nA,B,Activation,1\nB,C,Inhibition,2\nC,D,,3"),
    ],
)
def test_direction_and_sign_in_other_words(name, text):
    edges = read_network(text.encode(), name=name).edges(data="sign")
    assert sorted(edges) == [("A", "B", 1), ("B", "C", -1), ("C", "D", 0)]


@pytest.mark.parametrize(
    "text",
    [
        "From,To,Sign,Source\nEGF,EGFR,1,KEGG",
        "Source,Kinase,Substrate\nKEGG,EGF,EGFR",
        "Regulator,Target,Source\nEGF,EGFR,",
        "Source,Target,Kinase\nEGF,EGFR,yes",
        "From,To,Source,Target\n1,2,EGF,EGFR",
        "Source,Regulator,Target\nKEGG,EGF,EGFR",
    ],
)
def test_a_column_of_references_holds_no_nodes(text):
    assert list(read_network(text.encode(), name="prior.csv").edges) == [("EGF", "EGFR")]


def test_a_typed_list_of_targets_gives_only_their_names():
    graph = read_network(b"MEK activates ERK1, ERK2 and RSK", name="prior.sif")
    assert list(graph) == ["MEK", "ERK1", "ERK2", "RSK"]
