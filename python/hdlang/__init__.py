"""Fast language detection and text labels.

>>> import hdlang
>>> hdlang.detect("Où est la gare la plus proche ?").label
'fr'

The functions use the built-in language detector. A Model has the same calls.
"""

from ._model import Model, Result, Texts

__all__ = ["Model", "Result", "Texts", "detect", "detect_all", "only", "rank", "shares"]

_builtin = Model()

detect = _builtin.detect
detect_all = _builtin.detect_all
only = _builtin.only
rank = _builtin.rank
shares = _builtin.shares
