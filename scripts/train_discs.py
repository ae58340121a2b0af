"""Train the disc network on rendered photos alone, and write crokistats/camera/discs/discs.npz.

    pip install ".[camera,train]"
    python -m scripts.train_discs    # about a quarter of an hour on two cores

Run it again after any change to the patches.
"""

import multiprocessing
from collections import deque
from typing import Any, NamedTuple

import cv2
import numpy as np
import torch

from crokistats.camera.discs.network import DISC_LOGIT, LOG_OFFSET_SD, OFFSET, RESTING_LOGIT
from crokistats.camera.discs.patches import PATCH_SIZE, PIXEL_MM, contrasts
from crokistats.camera.geometry import Array, lengths
from scripts.disc_examples import SLACK, Examples, examples
from scripts.disc_model import untrained, write_weights

STUDIOS = 2200
STEPS = 13_000
BATCH = 128
GROUPS = 4  # of patches in a batch, each of which is augmented in its own way
# A disc between these mm from a patch's middle counts neither as near nor as absent.
NEAR = 11.0
FAR = 16.0
# A disc with between these mm of motion blur counts neither as resting nor as moving.
SHARP = 3.0
BLURRED = 10.0


class Batch(NamedTuple):
    """The network's inputs, and each one's nearest disc, as arrays or as tensors.

    Attributes:
        offsets: From the patch's middle to the disc, in pixels.
        distances, blurs: The disc's distance from the middle and its motion blur, in mm.
    """

    inputs: Any
    offsets: Any
    distances: Any
    blurs: Any


def augmented(data: Examples, rows: Array, random: np.random.Generator) -> Batch:
    """Return some patches, all shifted, recoloured and perhaps mirrored in one way."""
    reach = random.choice([1, 2, SLACK])
    right, down = random.integers(-reach, reach + 1, 2)
    top = SLACK + down
    left = SLACK + right
    window = np.s_[rows, top : top + PATCH_SIZE, left : left + PATCH_SIZE]
    colours = _recoloured(data.patches[window], random)
    inputs = np.concatenate([contrasts(colours), data.context[window] / np.float32(255)], axis=-1)
    offsets = data.offsets[rows] - PIXEL_MM * np.array([right, down], np.float32)
    if random.random() < 0.5:
        inputs = inputs[:, :, ::-1]
        offsets = offsets * np.array([-1, 1], np.float32)
    foreshortening = data.elevation_sines[rows, None].clip(0.5)
    distances = lengths(np.dstack([offsets[..., 0], offsets[..., 1] / foreshortening]))
    nearest = (np.arange(len(rows)), distances.argmin(axis=1))
    return Batch(inputs, offsets[nearest] / PIXEL_MM, distances[nearest], data.blurs[rows][nearest])


def _recoloured(patches: Array, random: np.random.Generator) -> Array:
    """Return patches with another tone curve, and perhaps swapped channels or blurred chroma."""
    channels = random.permutation(3) if random.random() < 0.2 else np.arange(3)
    picture = np.ascontiguousarray(patches[..., channels]).reshape(-1, PATCH_SIZE, 3)
    if random.random() < 0.25:  # film keeps less detail of colour than of brightness
        coded = cv2.cvtColor(picture, cv2.COLOR_RGB2YCrCb)
        coded[..., 1:] = cv2.GaussianBlur(coded[..., 1:], (0, 0), 1.2)
        picture = cv2.cvtColor(coded, cv2.COLOR_YCrCb2RGB)
    gain = random.uniform(0.8, 1.4)
    gamma = np.exp(random.normal(0, 0.2))
    curve = 255 * gain * np.linspace(0, 1, 256) ** gamma
    return cv2.LUT(picture, curve.clip(0, 255).round().astype(np.uint8)).reshape(patches.shape)


def classification_losses(outputs: Any, batch: Batch) -> Any:
    """Return each patch's cross-entropy of whether a disc is near, and whether one rests near."""
    is_near = batch.distances < NEAR
    is_far = batch.distances > FAR
    is_sharp = batch.blurs < SHARP
    is_blurred = batch.blurs > BLURRED
    labels = torch.column_stack([is_near, is_near & is_sharp]).float()
    are_clear = torch.column_stack([is_near | is_far, is_far | (is_near & (is_sharp | is_blurred))])
    logits = outputs[:, [DISC_LOGIT, RESTING_LOGIT]]
    losses = torch.nn.functional.binary_cross_entropy_with_logits(logits, labels, reduction="none")
    return (losses * are_clear).sum(dim=1)


def regression_losses(outputs: Any, batch: Batch) -> Any:
    """Return each patch's loss of its disc's offset, and of the stated error of that offset.

    The first is a smooth L1 loss. The second is a normal's negative log-likelihood, which trains
    only the standard deviations.
    """
    errors = (outputs[:, OFFSET] - batch.offsets).clamp(-20, 20)
    log_sds = outputs[:, LOG_OFFSET_SD].clamp(-4, 3)
    of_offset = torch.sqrt(errors**2 + 0.01).sum(dim=1)
    squared_scores = (errors.detach() * torch.exp(-log_sds)).square().clamp(max=50)
    of_error = (log_sds + squared_scores / 2).sum(dim=1)
    has_disc = batch.distances < NEAR + 2
    return has_disc * (0.5 * of_offset + 0.03 * of_error)


def trained(data: Examples) -> Any:
    """Return a model trained with hard-example mining: a misjudged patch is shown more often."""
    torch.manual_seed(0)
    model = untrained()
    random = np.random.default_rng(0)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, total_steps=STEPS, pct_start=0.1
    )
    hardness = np.zeros(len(data.patches))
    recent_losses: deque[float] = deque(maxlen=500)
    for step in range(STEPS):
        if step % 50 == 0:
            cumulative_weights = np.cumsum(0.03 + hardness)
        rows = np.searchsorted(cumulative_weights, cumulative_weights[-1] * random.random(BATCH))
        groups = [augmented(data, group, random) for group in np.split(rows, GROUPS)]
        columns = (np.concatenate(column) for column in zip(*groups, strict=True))
        batch = Batch(*(torch.from_numpy(column).float() for column in columns))

        # The last layer keeps full precision, which the offsets need.
        with torch.autocast("cpu", torch.bfloat16):
            features = model[:-1](batch.inputs.permute(0, 3, 1, 2))
        outputs = model[-1](features.float())
        misjudged = classification_losses(outputs, batch)
        hardness[rows] = (hardness[rows] + misjudged.detach().clamp(max=0.7).numpy()) / 2
        loss = (1.5 * misjudged + regression_losses(outputs, batch)).mean()

        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 5.0)
        optimiser.step()
        schedule.step()
        recent_losses.append(loss.item())
        if step % 500 == 499:
            print(f"Step {step + 1:,}: loss {np.mean(recent_losses):.4f}", flush=True)
    return model.eval()


def main() -> None:
    with multiprocessing.Pool(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        pairs = pool.map(examples, range(STUDIOS), chunksize=20)
    photos = [photo for pair in pairs for photo in pair]
    data = Examples(*(np.concatenate(column) for column in zip(*photos, strict=True)))
    write_weights(trained(data))


if __name__ == "__main__":
    main()
