from padan.cli.main import main

main()
