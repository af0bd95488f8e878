"""What every card needs of the page that it is on."""

from traitlets import Enum

from ..plots.palette import PALETTES
from .assets import asset
from .styled_widget import StyledWidget


class PageLink(StyledWidget):
    """An invisible widget that brings the shared CSS, reports the theme, and keeps notebook shortcuts off controls."""

    _esm = asset("page_link.js")
    theme = Enum(tuple(PALETTES), "light").tag(sync=True)
