"""The look of the window lasts from one launch to the next."""

from gui.kit import theme
from tests.gui.driver import GM


def test_theme_text_size_and_layout_are_remembered(launch):
    gm = GM(launch().windows[0])
    gm.click("Legends")
    usual = gm.page.cast.view.font().pointSizeF()
    gm.from_menu_bar("View", "Theme", "Dark")
    gm.press("Ctrl+=")
    gm.page.columns.setSizes([330, 700, 330])
    left = gm.page.columns.sizes()[0]
    gm.window.close()
    again = GM(launch().windows[0])
    again.click("Legends")
    assert theme.current() is theme.DARK
    assert again.page.cast.view.font().pointSizeF() > usual
    assert again.page.columns.sizes()[0] == left
