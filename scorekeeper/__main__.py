from scorekeeper.cli.main import program

program()
