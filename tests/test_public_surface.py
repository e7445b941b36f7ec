from support import surface


def test_no_promise_is_broken():
    assert sorted(surface.recorded() - surface.current()) == []


def test_every_public_name_is_recorded():
    assert sorted(surface.current() - surface.recorded()) == [], "run: python tests/support/surface.py"
