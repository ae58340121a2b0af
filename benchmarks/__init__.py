"""Speed and accuracy, measured. Run each from the project's root, with `python -m`."""
