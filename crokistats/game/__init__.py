"""The game as plain values: the board, positions, shots, rules and scoring."""
