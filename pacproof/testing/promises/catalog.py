"""The bundled promises, by the names that specs use."""

from typing import Any

from pacproof.testing.promises.online.experts import Experts
from pacproof.testing.promises.online.halfspaces import OnlineHalfspaces
from pacproof.testing.promises.procedure import Procedure
from pacproof.testing.promises.sampling.best_arm import BestArm
from pacproof.testing.promises.sampling.conformal import Conformal
from pacproof.testing.promises.sampling.means import MeanEstimate, MeanInterval

BUNDLED: dict[str, type[Procedure[Any]]] = {
    kind.title: kind for kind in (MeanInterval, MeanEstimate, Conformal, BestArm, Experts, OnlineHalfspaces)
}
