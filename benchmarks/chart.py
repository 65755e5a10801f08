"""The README's chart of accuracy against speed."""

from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

#: Measured apart from this benchmark, as docs/model-card.md says: posts a CPU-second, and F1.
XLM_R = (57, 74.1)


def draw(points, path):
    figure = Figure(figsize=(7, 3.4), layout="constrained")
    axes = figure.subplots()
    for name, (speed, f1) in {**points, "XLM-R base (a separate run)": XLM_R}.items():
        colour = "#0b7a5f" if name.startswith("jadwal") else "#666666"
        axes.plot(speed, f1, "o", color=colour, markersize=9)
        label = f"{name}\nF1 {f1:.1f}, {speed:,.0f} a second"
        axes.annotate(
            label, (speed, f1), (0, 9), textcoords="offset points", ha="center", color=colour
        )
    lowest = min(f1 for _, f1 in points.values())
    axes.set(xscale="log", xlim=(10, 300_000), ylim=(lowest - 4, 86))
    axes.set(xlabel="posts a CPU-second", ylabel="entity F1 on tweets-test")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=130)
