import dscore
from dscore.learn.features import usable_features
from dscore.table.inference.roles import likely_target
from dscore.ui.form import Analysis
from dscore.ui.pickers import columns_of
from dscore.ui.selection.features import show_ranking, show_refits
from dscore.ui.selection.text import show_buckets, show_hashing, show_terms
from dscore.ui.shell import open_page

OF_COLUMNS: dict[str, list[Analysis]] = {
    "Ranking": [dscore.rank_features, dscore.feature_breakdown],
    "Ablation": [dscore.ablation],
    "Backward elimination": [dscore.backward_elimination],
    "How many to keep": [dscore.selection_curve],
}
OF_TEXT: dict[str, list[Analysis]] = {
    "Terms": [dscore.rank_terms],
    "Hashing": [dscore.hash_features],
    "How many buckets": [dscore.bucket_curve],
}
SHOW = {
    "Ranking": show_ranking,
    "Terms": show_terms,
    "Hashing": show_hashing,
    "How many buckets": show_buckets,
}

with open_page("selection") as page:
    columns = page.workspace.columns
    guess = likely_target(columns)
    has_features = usable_features(columns, [guess.value] if guess else [])
    only_text = columns_of(page.workspace, "text") and not has_features
    section = page.form.sections(OF_TEXT | OF_COLUMNS if only_text else OF_COLUMNS | OF_TEXT)
    if section in SHOW:
        SHOW[section](page)
    else:
        show_refits(page, OF_COLUMNS[section][0])
