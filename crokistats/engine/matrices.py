"""Large matrix products, which NumPy makes slowly in a browser, where it has no BLAS."""

import sys

from crokistats.engine.layout import Singles


def matrix_product(left: Singles, right: Singles) -> Singles:
    """Return `left @ right`, for two matrices of singles."""
    if sys.platform == "emscripten":
        from crokistats.engine.jit.products import product_in_blocks

        return product_in_blocks(left, right)
    return left @ right
