from scenes.app.crash import write_log


def test_a_crash_is_logged(home, capsys):
    assert write_log(ValueError("Toña\r\n\ud800")) == home / "sobremesa.log"
    assert "ValueError: Toña" in (home / "sobremesa.log").read_text(encoding="utf-8")
    assert capsys.readouterr().err == ""


def test_a_crash_that_cannot_be_logged_is_printed(home, capsys):
    home.touch()
    assert write_log(ValueError("Toña")) is None
    assert "ValueError: Toña" in capsys.readouterr().err
