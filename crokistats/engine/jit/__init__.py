"""How the engine is compiled, and its vector instructions."""
