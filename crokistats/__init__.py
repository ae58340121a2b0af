"""Which crokinole shot to take, from where, and how often it will work for you.

The names in `__init__.pyi` are the whole public interface. Each is imported when first used, so
that starting is quick.
"""

import lazy_loader

__version__ = "1.0.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
