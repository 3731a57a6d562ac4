"""The bundled promises, by the names that specs use."""

from typing import Any

from pacproof.testing.promises.best_arm import BestArm
from pacproof.testing.promises.conformal import Conformal
from pacproof.testing.promises.experts import Experts
from pacproof.testing.promises.means import MeanEstimate, MeanInterval
from pacproof.testing.promises.online_halfspaces import OnlineHalfspaces
from pacproof.testing.promises.procedure import Procedure

BUNDLED: dict[str, type[Procedure[Any]]] = {
    kind.title: kind for kind in (MeanInterval, MeanEstimate, Conformal, BestArm, Experts, OnlineHalfspaces)
}
