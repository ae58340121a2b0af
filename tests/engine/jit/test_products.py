"""The matrix product that stands in for BLAS in a browser."""

import numpy as np
import pytest

from crokistats.engine.jit.products import product_in_blocks

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("sizes", [(4, 5, 8), (1, 1, 1), (13, 70, 21), (0, 3, 2), (3, 0, 2)])
def test_a_product_of_any_shape_and_order_is_numpys(sizes):
    rows, inner, columns = sizes
    random = np.random.default_rng(0)
    left = random.random((rows, inner), np.float32)
    right = random.random((columns, inner), np.float32).T
    np.testing.assert_allclose(product_in_blocks(left, right), left @ right, rtol=1e-5, strict=True)


def test_matrices_that_do_not_fit_are_refused():
    with pytest.raises(ValueError, match="no product"):
        product_in_blocks(np.ones((2, 3), np.float32), np.ones((4, 2), np.float32))
