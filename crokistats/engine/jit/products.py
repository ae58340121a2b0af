"""A matrix product in SIMD, for a NumPy that has no BLAS. `engine/matrices.py` is its door."""

import numpy as np

from crokistats.engine.jit.compiling import compile_engine, entry_point
from crokistats.engine.jit.vectors import load_8, store
from crokistats.engine.layout import Singles, compiled_type

# The product is summed in blocks of this size, which fit in the processor's registers.
_ROWS = 4
_COLUMNS = 8


def product_in_blocks(left: Singles, right: Singles) -> Singles:
    """Return `left @ right`, for two matrices of singles."""
    if left.shape[1] != len(right):  # Compiled code would read past the end of one.
        raise ValueError(f"Matrices of {left.shape} and {right.shape} have no product.")
    compile_engine()
    rows = np.pad(left, ((0, -len(left) % _ROWS), (0, 0)))
    columns = np.pad(right, ((0, 0), (0, -right.shape[1] % _COLUMNS)))
    panels = columns.reshape(len(right), columns.shape[1] // _COLUMNS, _COLUMNS).transpose(1, 0, 2)
    product = np.zeros((len(rows), columns.shape[1]), np.float32)
    _add_product(np.ascontiguousarray(rows), np.ascontiguousarray(panels), product)
    return product[: len(left), : right.shape[1]]


@entry_point(
    compiled_type(np.float32, 2),  # rows
    compiled_type(np.float32, 3),  # panels
    compiled_type(np.float32, 2),  # product
)
def _add_product(rows: Singles, panels: Singles, product: Singles) -> None:
    """Add to `product`. Each of the `panels` is eight columns of the right-hand matrix."""
    width = product.shape[1]
    for index in range(len(panels)):
        panel = panels[index]
        for row in range(0, len(rows), _ROWS):
            corner = row * width + index * _COLUMNS
            a = load_8(product, corner)
            b = load_8(product, corner + width)
            c = load_8(product, corner + 2 * width)
            d = load_8(product, corner + 3 * width)
            block = rows[row : row + _ROWS]
            for step in range(len(panel)):
                terms = load_8(panel, step * _COLUMNS)
                a = a + block[0, step] * terms
                b = b + block[1, step] * terms
                c = c + block[2, step] * terms
                d = d + block[3, step] * terms
            store(product, corner, a)
            store(product, corner + width, b)
            store(product, corner + 2 * width, c)
            store(product, corner + 3 * width, d)
