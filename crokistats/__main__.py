from crokistats.cli import run

run()
