from .code import as_python as as_python
from .figures import write_figure as write_figure
from .networks import exported_network as exported_network
from .report import write_report as write_report
from .results import write_results as write_results
from .saving import open_analysis as open_analysis
from .saving import save_analysis as save_analysis
from .tables import exported_table as exported_table
