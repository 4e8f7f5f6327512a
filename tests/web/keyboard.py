"""A page on which `clicks.py` presses keys instead: Tab or Shift+Tab to reach a control, and then Enter."""

import pytest
from playwright.sync_api import expect

MOST_PRESSES = 40
NEXT_KEY = """
(control) => {
  const focused = document.activeElement;
  if (focused === control) return "Enter";
  const behind = focused.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_PRECEDING;
  return behind && !focused.matches(".prompt-words") ? "Shift+Tab" : "Tab";
}
"""


class ByKeys:
    """Wraps a page or a locator."""

    def __init__(self, wrapped):
        self._wrapped = wrapped

    def __getattr__(self, name):
        return getattr(self._wrapped, name)

    def locator(self, selector, **filters):
        return ByKeys(self._wrapped.locator(selector, **filters))

    def nth(self, index):
        return ByKeys(self._wrapped.nth(index))

    @property
    def first(self):
        return self.nth(0)

    def click(self):
        control = self._wrapped
        expect(control).to_be_enabled()
        for _ in range(MOST_PRESSES):
            control.page.keyboard.press(key := control.evaluate(NEXT_KEY))
            if key == "Enter":
                return
        pytest.fail(f"the keyboard does not reach {control}")
