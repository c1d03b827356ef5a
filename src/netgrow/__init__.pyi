from .core.errors import InputError as InputError
from .core.history import History as History
from .core.parameters import parameter as parameter
from .core.result import Estimate as Estimate
from .files.reading import read as read
from .inference.comparison import Comparison as Comparison
from .inference.comparison import compare as compare
from .inference.fitting import Fit as Fit
from .inference.fitting import fit as fit
from .models.barabasi_albert import BarabasiAlbert as BarabasiAlbert
from .models.base import Model as Model
from .models.nonlinear_attachment import NonlinearAttachment as NonlinearAttachment
from .models.replay import replay as replay
from .report.analysis import Analysis as Analysis
from .report.analysis import analyze as analyze
from .rules.base import Rule as Rule
from .rules.degree import DegreeRule as DegreeRule
from .rules.linear import Linear as Linear
from .rules.power import Power as Power
from .rules.uniform import Uniform as Uniform

__version__: str
