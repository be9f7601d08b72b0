from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from dscore import InputError, bucket_curve, hash_features, load_sample, rank_features, rank_terms

MANY = 2**22


def hashed(*texts, **options):
    return hash_features(pd.DataFrame({"t": texts}), columns=["t"], **{"buckets": MANY, **options})


def terms_of(sentence, **options):
    return hashed("a b", sentence=sentence, **options).sentence["term"].tolist()


def documented_hash(word):
    key = 0xCBF29CE484222325
    for character in word:
        key = (key ^ ord(character)) * 0x100000001B3 % 2**64
    key = (key ^ key >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    key = (key ^ key >> 27) * 0x94D049BB133111EB % 2**64
    return key ^ key >> 31


@pytest.mark.parametrize("word", ["free", "été", "москва", "😀"])
def test_a_bucket_follows_from_the_documented_hash_alone(word):
    matrix = hashed("other words", f" {word.upper()}, {word}!", buckets=1_000).matrix
    assert matrix.shape == (2, 1_000)
    assert matrix[1].nnz == 1
    assert matrix[1, documented_hash(word) % 1_000] == 2


def test_words_are_cut_in_any_script():
    expected = ["don't", "pay", "£", "5", "naïve", "日", "本", "हिन्दी", "x"]
    assert terms_of("'Don't' PAY£5—naïve 日本 हिन्दी\tx") == expected


@pytest.mark.parametrize("interactions", ["none", "adjacent", "all"])
def test_counts_match_plain_python(interactions):
    random = np.random.default_rng(0)
    rows = [
        random.choice(list("abcdefg"), size).tolist() for size in random.integers(7, size=5_000)
    ]
    pairs = {
        "none": lambda words: [],
        "adjacent": lambda words: list(pairwise(words)),
        "all": lambda words: [tuple(sorted(pair)) for pair in combinations(words, 2)],
    }[interactions]
    counts = pd.DataFrame([Counter(words + pairs(words)) for words in rows]).fillna(0)
    result = hashed(*map(" ".join, rows), interactions=interactions)
    found = result.matrix[:, np.unique(result.matrix.indices)].toarray()
    assert sorted(found.T.tolist()) == sorted(counts.to_numpy().T.tolist())
    assert (result.terms, result.colliding) == (counts.shape[1], 0)


def test_pairs_of_columns():
    data = pd.DataFrame({"a": ["x", "y", "x", None], "b": ["y", "x", "y", "y"], "c": [1, 1, 1, 1]})
    matrix = hash_features(data, columns=["a", "b", "c"], interactions="columns").matrix
    assert matrix.sum(axis=1).A1.tolist() == [6, 6, 6, 3]
    assert (matrix @ matrix.T).toarray()[0].tolist() == [6, 1, 6, 3]


@pytest.mark.parametrize("dtype", ["str", object, "category", "string[python]"])
def test_storage_and_slicing_change_nothing(dtype):
    texts = ["one two three four", None, "", "two three five six"]
    data = pd.DataFrame({"t": pd.Series(["skip this whole row", *texts] * 2, dtype=dtype)})
    data = pd.concat([data[:3], data[3:]])[1:5]
    matrix = hash_features(data, columns=["t"], buckets=MANY).matrix
    assert (matrix != hashed(*texts).matrix).nnz == 0
    assert matrix.getnnz(axis=1).tolist() == [4, 0, 0, 4]


def test_codes_stay_whole():
    assert hashed("A+", "A-", "<=50K", ">50K").terms == 4


def test_collisions_are_counted_named_and_as_rare_as_an_ideal_hash_makes_them():
    words = [f"w{number}" for number in range(3_000)]
    result = hashed(*words, buckets=4_096, sentence="w7")
    buckets = pd.Series([documented_hash(word) % 4_096 for word in words], index=words)
    assert result.colliding == buckets.duplicated(keep=False).sum()
    assert result.colliding == pytest.approx(result.expected_colliding, rel=0.06)
    assert result.load["buckets"].sum() == result.buckets_used == buckets.nunique()
    for bucket, terms in result.collisions.to_numpy():
        assert sorted(terms) == sorted(buckets.index[buckets == bucket])
    colliding = set(buckets.index[buckets == buckets["w7"]]) - {"w7"}
    assert set(result.sentence["shared_with"][0]) == colliding


def test_the_sentence_lands_where_the_same_row_does():
    result = hashed("not good at all", interactions="adjacent", sentence="Not good, not new")
    seen = result.sentence[result.sentence["seen"]]
    assert seen["term"].tolist() == ["not", "not good", "good"]
    assert set(seen["bucket"]) <= set(result.matrix.indices)


def test_too_many_pairs_are_refused_before_they_are_made():
    with pytest.raises(InputError, match="fewer interactions"):
        hashed("w " * 40_000, interactions="all")


@pytest.mark.parametrize("buckets", [0, 2**30, 1.5])
def test_bad_bucket_counts_are_refused(buckets):
    with pytest.raises(InputError, match="buckets"):
        hashed("a b", buckets=buckets)


def test_a_term_is_measured_as_its_present_or_absent_column():
    data = load_sample("messages")
    found = rank_terms(data, target="mood", columns=["text"], interactions="adjacent").table
    data["holds"] = data["text"].str.contains("not bad")
    expected = rank_features(data, target="mood", features=["holds"]).table.loc["holds"]
    names = ["mutual_information", "chance", "low", "high", "chi_squared", "p_value"]
    assert found.loc["not bad", names].tolist() == pytest.approx(expected[names].tolist())
    assert found.loc["not bad", "count"] == data["holds"].sum()
    assert found.loc[["not bad", "was bad"], "points_to"].tolist() == ["pleased", "unhappy"]


def test_the_values_of_a_category_are_its_terms():
    data = pd.DataFrame({"city": ["New York", "York", "Oslo"] * 10, "y": [1, 0, 0] * 10})
    table = rank_terms(data, target="y", columns=["city"]).table
    assert table.index.tolist() == ["New York", "York", "Oslo"]


def test_pairs_catch_the_negation_that_single_words_miss():
    result = bucket_curve(
        load_sample("messages"), target="mood", columns=["text"], bucket_counts=[4, 4_096]
    )
    scores = result.table.set_index(["interactions", "buckets"])
    assert scores.loc[("adjacent", 4_096), "low"] > scores.loc[("none", 4_096), "high"]
    assert scores.loc[("none", 4_096), "low"] > scores.loc[("none", 4), "high"]
    assert result.enough == 3


def test_unique_values_cannot_be_memorised_into_a_score():
    data = load_sample("churn")
    result = bucket_curve(data, target="churned", columns=["customer_id"], bucket_counts=[2**18])
    assert not result.beats_chance


def test_hashed_spam_reaches_an_auc_of_098(public_data):
    data = pd.read_csv(public_data / "tables" / "sms_spam.csv")
    curve = bucket_curve(data, target="type", columns=["text"], bucket_counts=[2**16])
    assert curve.table["score"].min() > 0.98
    matrix, spam = (
        hash_features(data, columns=["text"], buckets=2**14).matrix,
        data["type"] == "spam",
    )
    model = LogisticRegression(max_iter=1000).fit(matrix[::2], spam[::2])
    assert roc_auc_score(spam[1::2], model.decision_function(matrix[1::2])) > 0.98


def test_terms_are_counted_and_named_across_a_long_table():
    random, rows = np.random.default_rng(0), 10_000
    # Each word lives in its own stretch of the table, so most first occur far from the top.
    words = np.arange(rows)[:, None] // 100 + random.integers(0, 30, (rows, 4))
    texts = [" ".join(f"w{word}" for word in row) for row in words]
    data = pd.DataFrame({"text": texts, "y": random.choice(["a", "b", None], rows)})
    found = rank_terms(data, target="y", columns=["text"], cut="words", min_rows=1)
    holding = data.dropna().assign(word=lambda d: d["text"].str.split().map(set)).explode("word")
    counts = pd.crosstab(holding["word"], holding["y"])
    assert found.terms == len(counts)
    assert found.table["count"].to_dict() == counts.sum(axis=1).to_dict()
    for word, line in found.table.iterrows():
        assert line["rate"] == counts.loc[word, line["points_to"]] / line["count"]


def test_terms_meet_their_limit_by_their_number_wherever_the_long_texts_lie(monkeypatch):
    texts = ["a long text of ten words comes first in line"] * 5_000 + ["short"] * 45_000
    data = pd.DataFrame({"text": texts, "y": ["a", "b"] * 25_000})
    monkeypatch.setenv("DSCORE_MAX_CELLS", str(4 * 95_000))
    assert rank_terms(data, target="y", columns=["text"], cut="words").terms == 11
    monkeypatch.setenv("DSCORE_MAX_CELLS", str(4 * 94_999))
    with pytest.raises(InputError, match="terms"):
        rank_terms(data, target="y", columns=["text"], cut="words")
