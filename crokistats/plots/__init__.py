"""Pictures. Each draws on a given `ax`, or makes its own figure and returns the main axes."""
