"""What a reader must know about how a model was fitted, without the model or the rows."""

from dataclasses import dataclass

from dscore.learn.trees.holdout import Study
from dscore.learn.trees.models import ModelKind
from dscore.learn.trees.settings import Plan
from dscore.table.columns import Level


@dataclass(frozen=True)
class Setup:
    model: ModelKind
    target: str
    classes: list[Level]  # empty for a numeric target
    features: list[str]
    left_out: dict[str, str]  # IDs and free text, with their kinds
    plan: Plan  # as asked for
    max_depth: int | None  # as tuned
    min_leaf: int
    n_train: int
    n_validation: int  # 0 under k-fold
    n_test: int
    held_out: str  # what the test rows are called


def setup_of(study: Study) -> Setup:
    return Setup(
        model=study.model.kind,
        target=study.target.name,
        classes=study.target.classes,
        features=study.features,
        left_out=study.left_out,
        plan=study.plan,
        max_depth=study.growth.max_depth,
        min_leaf=study.growth.min_leaf,
        n_train=len(study.train),
        n_validation=len(study.validation.rows) if study.validation else 0,
        n_test=len(study.test.rows),
        held_out=study.held_out,
    )
