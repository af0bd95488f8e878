"""Whether InferA's chains have settled."""

from matplotlib.figure import Figure

from ..inference import Inference
from .figures import new_figure, style_axes
from .palette import PALETTES, Theme


def plot_convergence(inference: Inference, *, theme: Theme = "light") -> Figure:
    """The log joint probability of the observed nodes at each iteration, for each chain and on average."""
    hues, trace = PALETTES[theme].hues, inference.log_joint
    figure = new_figure(6.6, 2.8, theme)
    axes = figure.subplots()
    if trace.empty:
        axes.set_title("This method samples no activities, so it has no chains.")
    else:
        chains = axes.plot(trace.index, trace.to_numpy(), color=hues["silver"], linewidth=0.6)
        mean = axes.plot(trace.index, trace.mean(axis=1).to_numpy(), color=hues["blue"], linewidth=2)
        labels = [f"each chain ({len(chains)})", "mean"]
        axes.legend([chains[0], mean[0]], labels, loc="lower right", bbox_to_anchor=(1, 0.97), ncols=2)
    axes.set(xlabel="Iteration", ylabel="Log joint probability" + " (simulated)" * inference.simulated)
    style_axes(axes, theme)
    return figure
