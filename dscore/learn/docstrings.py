"""Docstring entries that many functions share, so that `help()` gives each of them in full.

[data]
data : DataFrame
    The table to learn from.
target : str
    The column to predict: classes or numbers. Rows where it is blank are left out.

[features]
features : list of str, optional
    The columns to predict from; by default all others but IDs, free text and constants.
    They may hold numbers, dates or categories, and blanks.

[model]
model : {"tree", "forest", "boosting", "linear"}
    A decision tree, a random forest, gradient boosting, or logistic or linear regression.

[positive]
positive : level, optional
    The class of interest; by default the one that means yes, or else the last.

[task]
task : {"auto", "classes", "numeric"}
    How to treat the target. "auto" takes text, and a few whole numbers that repeat, as classes.

[size]
max_depth : int, optional
    The most splits between the root and a leaf; by default unlimited.
min_leaf : int
    The fewest rows in a leaf.

[criterion]
criterion : {"entropy", "gini"}, optional
    The impurity of classes that a split lowers: by default entropy, but Gini for a forest of
    three or more classes. A numeric target always uses the variance.

[class_weights]
class_weights : "balanced" or dict, optional
    Make every class count the same, or give the weight of each class named. Others weigh 1.

[settings]
settings : dict, optional
    How the rows are split and the model is grown. Equal `features`, `settings` and `seed` give
    the same model in every function. Any of these keys:

    - ``split``: "random" (stratified by the target), "group" (each level of ``split_by`` stays
      in one part) or "time" (the earliest rows by ``split_by`` train, the latest test, and
      blank times are left out). Each takes 60% of the rows to train, 20% to validate and 20% to
      test. "k_fold" scores every row out of fold, then refits on all rows. By default the split
      is by group if a column of subject IDs repeats, by time if the target is serially correlated
      along a time column, and otherwise at random. Copies of a row stay in one part.
    - ``split_by``: the group or time column. Under "k_fold", groups to keep whole, if any.
    - ``folds``: the number of folds under "k_fold", from 2 to 20; by default 5.
    - ``independent``: True skips the search for copies and for serial correlation. Unless it is
      set, "k_fold" on a serially correlated target predicts each later period from earlier rows.
    - ``selected_with``: if the features were chosen on the training and validation rows of some
      split, its "split", "split_by" and "seed". Only that split's test rows are then scored.
    - ``max_depth``: the most splits from root to leaf; by default tuned on validation rows.
    - ``min_leaf``: the fewest rows in a leaf; by default tuned on validation rows.
    - ``trees``: the number of trees in a forest; by default 100.
    - ``features_per_split``: how many features each split tries; by default the square root of
      all in a forest, and all in boosting.
    - ``tuning``: under "auto" (the default), a table of up to 10,000 rows tunes its tree by
      cross-validation, and every final model learns from the validation rows too. "validation"
      keeps those rows for tuning alone, as in a larger table.
    - ``criterion``: "entropy" or "gini". By default entropy, but Gini for a forest of three or
      more classes. A numeric target always uses the variance.
    - ``voting``: "soft" (the default) averages a forest's probabilities; "hard" counts votes.
    - ``class_weights``: "balanced" makes every class count the same; a dict gives the weight of
      each class named, and others weigh 1. By default every row counts the same.
    - ``task``: "classes", "numeric" or "auto" (the default), which takes text, and a few whole
      numbers that repeat, as classes.

[independent]
independent : bool
    Take the rows as independent. By default dscore looks for copied rows, repeated subjects and a
    target that is serially correlated in time, allows for them, and says so in `cautions`.

[row]
row : int
    The row's position in its table, from 1.
changes : dict, optional
    Other values to try for some features. None is a blank, and a date is text such as "2024-12-31".

[reasons]
reasons : int
    How many rows, from the top of the list, get their three main reasons in words. These are the
    largest of the model's `contributions`, and take some milliseconds a row.

[leave_out]
leave_out : dict, optional
    The "split", "split_by" and "seed" of a model, whose test rows are then not used. Give the model
    the same dict as its setting ``selected_with``, and the choice cannot flatter its score.

[confidence]
confidence : float
    The level of the intervals, between 0 and 1.

[seed]
seed : int
    Fixes every random choice, such as the split of the rows and a forest's bootstrap samples.

[setup]
setup : FitSummary
    How the rows were split, and the features, depth and leaf size of the model.

[counts]
n_used, n_excluded : int
    The rows used, and those left out for a blank target or time.
cautions : tuple of str
    Reasons to doubt the result, such as a likely leak.
"""

from dscore.core.docstrings import entry_filler

with_shared_entries = entry_filler(__doc__)
