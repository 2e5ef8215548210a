import pytest


@pytest.fixture
def page(browser):
    errors = []
    with browser.new_context(viewport={"width": 1280, "height": 720}, offline=True) as context:
        context.on("weberror", lambda error: errors.append(error.error))
        yield context.new_page()
    assert errors == []


@pytest.fixture
def phone(browser):
    size = {"width": 390, "height": 664}
    with browser.new_context(viewport=size, offline=True, has_touch=True) as context:
        yield context.new_page()
