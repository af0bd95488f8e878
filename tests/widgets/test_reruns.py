import gc
import sys
import threading
import weakref

import pytest
from IPython.core.interactiveshell import InteractiveShell
from ipywidgets.widgets.widget import _instances as live_widgets
from traitlets.config import Config

VIEW = "view = psn.widgets.NetworkView(nx.DiGraph(['AB']))"


@pytest.fixture
def shell(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython puts its own there.
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}), ipython_dir=str(tmp_path))
    shell.run_cell("import ipywidgets, networkx as nx, psn_widgets as psn\ndef helper(): pass")
    yield shell
    shell.cleanup()
    InteractiveShell.clear_instance()


def run(shell, code, cell="first"):
    shell.run_cell(code, store_history=True, cell_id=cell).raise_error()


def test_running_a_cell_again_frees_its_explorer_and_study(shell):
    others, counts, earlier = set(threading.enumerate()), [], []
    for _ in range(3):
        run(shell, "explorer = psn.Explorer(chains=4, resamples=20)\nexplorer.wait()\nexplorer")
        earlier += map(weakref.ref, (shell.user_ns["explorer"], shell.user_ns["explorer"].study))
        counts.append(len(live_widgets))
    shell.user_ns["explorer"].close()
    for thread in set(threading.enumerate()) - others:
        if thread.name == "psn-widgets":
            thread.join()
    gc.collect()
    assert [reference() for reference in earlier[:4]] == [None] * 4
    assert counts[2] <= counts[0]


@pytest.mark.parametrize(
    "keep",
    [
        "kept = view",
        "kept = {'views': [view]}",
        "kept = view.on_drag",
        "kept = (lambda view: lambda: view)(view)",
        "view",
        "display(view)",
        "ipywidgets.HBox([view])",
        "display(ipywidgets.Tab([ipywidgets.VBox([view])]))",
        "kept = view.layout",
        "class Kept: first = view",
    ],
)
def test_a_widget_that_is_held_or_on_show_stays_open(shell, keep):
    run(shell, VIEW)
    first = shell.user_ns["view"]
    run(shell, keep, "second")
    run(shell, VIEW)
    assert first.comm and first.canvas.comm


@pytest.mark.parametrize("part", ["view", "leaderboard"])
def test_a_board_stays_whole_while_another_cell_shows_a_part(shell, part):
    board = "board = psn.widgets.ChallengeBoard(psn.datasets.simulated())"
    run(shell, board)
    first = shell.user_ns["board"]
    run(shell, f"board.{part}", "second")
    run(shell, board)
    assert first.comm and first.view.comm and first.leaderboard.comm
    run(shell, f"board.{part}", "second")
    assert not first.comm


def test_a_users_own_widget_is_never_closed(shell):
    run(shell, VIEW + "\nipywidgets.Button()")
    button = shell.user_ns["_"]
    run(shell, VIEW)
    assert button.comm


@pytest.mark.parametrize("show", ["view", "ipywidgets.HBox([view])"])
def test_a_widget_is_closed_once_the_cell_that_shows_it_has_moved_on_too(shell, show):
    views = []
    for _ in range(2):
        run(shell, VIEW)
        run(shell, show, "second")
        views.append(shell.user_ns["view"])
    assert [bool(view.comm) for view in views] == [False, True]


def test_a_run_that_fails_closes_nothing(shell):
    run(shell, VIEW)
    view = shell.user_ns.pop("view")
    shell.run_cell("1 / 0", cell_id="first")
    assert view.comm
    run(shell, VIEW)
    assert not view.comm


def test_a_closed_widget_leaves_the_box_that_showed_it_so_that_a_page_can_load(shell):
    code = f"{VIEW}\nipywidgets.Tab([ipywidgets.VBox([ipywidgets.HTML(), view])])"
    run(shell, code)
    first, box = shell.user_ns["view"], shell.last_execution_result.result.children[0]
    run(shell, code)
    assert not first.comm
    assert box.get_state()["children"] == [f"IPY_MODEL_{box.children[0].model_id}"]
