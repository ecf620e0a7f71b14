from axe_playwright_python.sync_playwright import Axe


def check(page):
    """No serious axe-core finding, and no need to scroll sideways."""
    violations = Axe().run(page).response["violations"]
    assert not [found for found in violations if found["impact"] in ("serious", "critical")]
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
