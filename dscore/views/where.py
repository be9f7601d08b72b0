"""A result that covers only some of the rows says so in its headline, which is what gets quoted."""

from dataclasses import replace

from dscore.views.view import View


def only_where(view: View, where: str | None) -> View:
    if where is None:
        return view
    return replace(view, headline=f"Where {' '.join(where.split())}: {view.headline}")
