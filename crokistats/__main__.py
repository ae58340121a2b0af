from crokistats.cli import main

main()
