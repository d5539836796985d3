"""The Help menu."""

import re


def test_help_lists_every_shortcut_and_no_two_share_keys(gm):
    gm.press("F1")
    listed = gm.top.text.toPlainText()
    keys = [keys.toString() for action in gm.window.menus.actions.values() for keys in action.shortcuts()]
    assert len(keys) == len(set(keys))
    assert all(re.search(rf"(^|\n| or ){re.escape(key)}(\n| or )", listed) for key in keys)


def test_about_carries_the_credits_and_the_licence(gm):
    gm.from_menu_bar("Help", "About")
    text = gm.top.text.toPlainText()
    assert all(word in text for word in ("Lur-Asko", "Keith Baker", "SRD 5.2.1", "15. COPYRIGHT NOTICE"))
