"""Finding the board in a picture, by its printed lines."""
