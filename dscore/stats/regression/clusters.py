"""Cluster-robust errors that hold their level with few clusters: CR2, with its own dof.

After Bell and McCaffrey (2002), and Tipton and Pustejovsky (2015) for joint tests. Everything is
in coordinates where X'WX is the identity. A cluster's share S of it is then p by p, and stands in
for the cluster's block of the hat matrix, which has a row for each of its rows.
"""

from dataclasses import dataclass

import numpy as np
import scipy

from dscore.core.arrays import Flags, Floats, Integers
from dscore.core.pool import in_turn
from dscore.stats.groups import rows_by_code
from dscore.stats.regression.matrix import DesignMatrix

_MOST_CORRECTED = 1_000  # with more clusters the correction no longer matters
_MOST_CELLS = 20_000_000
_ALONE = 1e-9


@dataclass(frozen=True)
class ClusterShares:
    """Each cluster's S, by its eigenvalues and eigenvectors."""

    root: Floats
    shares: Floats  # cluster, direction
    directions: Floats  # cluster, coordinate, direction

    @property
    def is_alone(self) -> Flags:
        """The directions that one cluster settles by itself, and so leaves no residual in."""
        return np.asarray(self.shares > 1 - _ALONE)

    @property
    def stretch(self) -> Floats:
        """The eigenvalues of (I - S) to the power -1/2, which undoes the residuals' shrinking."""
        return np.where(self.is_alone, 0, np.maximum(1 - self.shares, _ALONE) ** -0.5)

    def dof(self, contrasts: Floats) -> float:
        """Of the Wishart distribution that matches the contrasts' estimated covariance.

        For one contrast this is Satterthwaite's approximation.
        """
        count, width = len(contrasts), self.root.shape[1]
        if count > 1 and (count * width) ** 2 > _MOST_CELLS:
            return float(np.mean([self.dof(each[None]) for each in contrasts]))
        unit = np.linalg.qr((contrasts @ self.root).T)[0].T
        turned = unit @ self.directions * self.stretch[:, None]
        shared = turned * self.shares[:, None]
        across = shared @ self.directions.mT
        overlap = across @ across.mT
        own = shared @ turned.mT - overlap
        if np.trace(own.sum(axis=0)) < _ALONE:
            return 1.0

        def spread(blocks: Floats) -> float:
            return float(np.sum(blocks**2) + np.sum(np.trace(blocks, axis1=1, axis2=2) ** 2))

        # The sum over all pairs of clusters, in which those of a cluster with itself are replaced.
        flat = across.reshape(len(across), -1)
        moments = (flat.T @ flat).reshape(count, width, count, width)
        pairs = np.sum(moments**2) + np.sum(moments * moments.transpose(2, 1, 0, 3))
        expected = np.trace(own.sum(axis=0)) / count
        variance = (pairs - spread(overlap) + spread(own)) / expected**2
        return float(count * (count + 1) / variance)


def cluster_covariance(
    matrix: DesignMatrix,
    root: Floats,
    weights: Floats,
    scores: Floats,
    clusters: Integers,
    dispersion: float,
) -> tuple[Floats, ClusterShares | None]:
    """`weights` are those of X'WX, and `scores` the weighted residuals."""
    count, rows, width = int(clusters.max()) + 1, len(clusters), root.shape[1]
    if count > _MOST_CORRECTED or count * width**2 > _MOST_CELLS:
        by_cluster = scipy.sparse.csr_array((scores, (clusters, np.arange(rows))))
        totals, inverse = by_cluster @ matrix.sparse(), root @ root.T
        correction = count / (count - 1) * (rows - 1) / (rows - width)
        return correction * inverse @ (totals.T @ totals).toarray() @ inverse, None

    grams, sums = np.empty((count, width, width)), np.empty((count, 1, width))
    for cluster, members in enumerate(in_turn(rows_by_code(clusters, count))):
        own = matrix.take(members)
        grams[cluster] = root.T @ own.gram(weights[members]) @ root
        sums[cluster] = own.sums(scores[members]) @ root
    found = ClusterShares(root, *np.linalg.eigh(grams))
    corrected = ((sums @ found.directions * found.stretch[:, None]) @ found.directions.mT)[:, 0]
    # Where no residual can tell the variance, the model's own stands in for a false zero.
    alone = found.directions.mT[found.is_alone]
    return root @ (corrected.T @ corrected + dispersion * alone.T @ alone) @ root.T, found
