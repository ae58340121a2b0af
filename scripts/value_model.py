"""The value network as PyTorch trains it.

It needs the `train` extra; the product only runs the stored weights.
"""

from typing import Any

import numpy as np
import torch
from torch import nn

from crokistats.engine.value.features import (
    FEATURES,
    LEAD_PER_ROOT,
    POSITION_FEATURES,
    TURN_FEATURES,
)
from crokistats.engine.value.network import MARGIN, NARROW, OUTCOME_FIELDS, WIDE

Layers = dict[str, Any]  # NumPy arrays, named as in `LAYERS`

BATCH = 4096
WEIGHT_DECAY = 0.02
WARM_UP_STEPS = 200


class ValueModel(nn.Module):  # type: ignore[misc]
    """Gives the logits of a win, a tie and a loss, and the change in the lead, counted in 20s."""

    def __init__(self, layers: Layers | None = None) -> None:
        """Start from stored `layers`, or with a last layer of zeros, which plays for points."""
        super().__init__()
        self.first = nn.Linear(FEATURES, WIDE)
        self.second = nn.Linear(WIDE, NARROW)
        self.last = nn.Linear(NARROW, len(OUTCOME_FIELDS))
        self.turn = nn.Linear(TURN_FEATURES, WIDE)
        self.turn_to_second = nn.Linear(WIDE, NARROW, bias=False)
        for parameter in self.last.parameters():
            nn.init.zeros_(parameter)
        if layers:
            for name, parameter in self._by_stored_name().items():
                parameter.data = torch.tensor(layers[name].T.copy())

    def _by_stored_name(self) -> dict[str, Any]:
        return {
            "weights_1": self.first.weight,
            "biases_1": self.first.bias,
            "weights_2": self.second.weight,
            "biases_2": self.second.bias,
            "weights_3": self.last.weight,
            "biases_3": self.last.bias,
            "turn_weights_1": self.turn.weight,
            "turn_biases_1": self.turn.bias,
            "turn_weights_2": self.turn_to_second.weight,
        }

    def forward(self, features: Any) -> Any:
        """Return the layers' output, plus a guess at the logits from the score alone."""
        layer_1 = self.first(features).relu()
        turn_layer = self.turn(features[:, POSITION_FEATURES:]).relu()
        layer_2 = (self.second(layer_1) + self.turn_to_second(turn_layer)).relu()
        guess = features[:, [LEAD_PER_ROOT]] * torch.tensor([1.0, 0.0, -1.0, 0.0])
        return self.last(layer_2) + guess

    def predict(self, features: Any) -> Any:
        """Return the three chances and the change in the lead, for rows of features, in NumPy."""
        with torch.no_grad():
            out = self(torch.tensor(features, dtype=torch.float32))
        return np.column_stack([out[:, :MARGIN].softmax(1).numpy(), out[:, MARGIN].numpy()])

    def layers(self) -> Layers:
        """Return the weights as the kernel reads them."""
        parameters = self._by_stored_name().items()
        return {name: values.detach().numpy().T.copy() for name, values in parameters}

    def fit(
        self, features: Any, targets: Any, steps: int, margin_weight: float, rate: float
    ) -> None:
        """Run AdamW on the cross-entropy of the chances and the squared error of the margin."""
        inputs = torch.from_numpy(features)
        wanted = torch.from_numpy(targets)
        optimiser = torch.optim.AdamW(
            self.parameters(), rate, weight_decay=WEIGHT_DECAY, fused=True
        )
        # The learning rate rises in a straight line, and then falls in one to zero.
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min((step + 1) / WARM_UP_STEPS, 1 - step / steps)
        )
        for _ in range(steps):
            batch = torch.randint(len(inputs), (BATCH,))
            out = self(inputs[batch])
            target = wanted[batch]
            loss = nn.functional.cross_entropy(out[:, :MARGIN], target[:, :MARGIN])
            loss += margin_weight / 2 * nn.functional.mse_loss(out[:, MARGIN], target[:, MARGIN])
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
