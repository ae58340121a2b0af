"""Practice sheets: a row for each batch of shots."""
