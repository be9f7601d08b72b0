"""Compiles the kernels, or loads them from Numba's cache, before anyone waits for them."""

import dscore


def warm_up() -> None:
    """Small analyses that reach the kernels, in the order that the pages need them."""
    data = dscore.load_sample("churn").head(400)
    value, target, features = "monthly_charge", "churned", ["age", "contract"]
    dscore.summarize(data, value=value, by=[target])
    dscore.compare_groups(data.head(40), value="support_calls", by=target)
    dscore.two_sample_t(data, value=value, by=target, second_opinion=True, resamples=100)
    dscore.bootstrap(data, value=value, resamples=100)
    dscore.regression(data, target=value, features=features)
    dscore.rank_features(data, target=target, features=features)
    dscore.roc_and_lift(data, target=target, features=features, models=["tree"])
    dscore.fit_tree(data, target=target, features=[value])
    dscore.fit_forest(data, target=target, features=features, trees=2).predict(data)
    dscore.fit_forest(data, target=value, features=features, trees=2).predict(data)
    dscore.bootstrap(data, value=value, statistic="median", resamples=100)
    dscore.bootstrap(data, value=value, statistic="trimmed_mean", resamples=100)
    dscore.roc(data, target=target, score="risk_score", method="bootstrap", resamples=100)
    dscore.sampling_distribution(data, value=value, resamples=100)
    dscore.one_sample_wilcoxon(data, value=value)
    dscore.ks_two_sample(data, value=value, by=target)
    dscore.hash_features(dscore.load_sample("messages").head(20), columns=["text"])
