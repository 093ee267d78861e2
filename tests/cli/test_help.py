from tourney.cli import main


def test_the_quick_list_of_commands_is_the_one_that_cyclopts_gives(capsys):
    assert main(["--help"]) == 0
    quick = capsys.readouterr().out
    assert main(["--help", "--help"]) == 0
    assert quick.split() == capsys.readouterr().out.split()
    assert "Commands of the bot falcon." in quick
