"""Users' text where Streamlit would read it as Markdown."""

import re

_PUNCTUATION = re.compile(r"([!-/:-@\[-`{-~])")
# Backslashes do not stop auto-links or :shortcodes:, but an invisible word joiner does.
_LINK_START = re.compile(r"(:(?=[^\s\d])|:(?=\d\w*:)|@|www(?=\.))", re.IGNORECASE)


def literal(text: object) -> str:
    """For labels, captions, alerts, tabs and radio options."""
    unlinked = _LINK_START.sub("\\1\u2060", " ".join(str(text).split()))
    return _PUNCTUATION.sub(r"\\\1", unlinked)
