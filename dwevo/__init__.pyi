from ._catalogue.lookup import Catalogue as Catalogue
from ._catalogue.lookup import bag as bag
from ._catalogue.lookup import catalogue_path as catalogue_path
from ._catalogue.lookup import dice as dice
from ._catalogue.lookup import die as die
from ._catalogue.lookup import duel as duel
from ._catalogue.lookup import load as load
from ._catalogue.lookup import showdown as showdown
from ._catalogue.lookup import to_arrow as to_arrow
from ._catalogue.lookup import to_pandas as to_pandas
from ._enumeration.counting import count_dice as count_dice
from ._enumeration.listing import find_dice as find_dice
from ._enumeration.listing import iter_dice as iter_dice
from ._pieces.bag import Bag as Bag
from ._pieces.contests import Duel as Duel
from ._pieces.die import Die as Die
from ._pieces.distribution import Distribution as Distribution
from ._solids import Solid as Solid
from ._solids import solid as solid

__version__: str
