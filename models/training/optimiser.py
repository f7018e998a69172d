"""Muon for convolutions and Adam for the rest, which learns more than Adam alone from a short run.

torch.optim.Muon takes only two-dimensional weights and works in bfloat16, which is slow on most processors.
"""

from typing import Any

import torch


class Muon(torch.optim.Optimizer):  # type: ignore[misc]
    def __init__(self, network: torch.nn.Module, decay: float = 0.04) -> None:
        super().__init__([p for p in network.parameters() if p.requires_grad], {"lr": 0.0, "decay": decay})

    def pace(self, peak: float, progress: float) -> None:
        """Warm up, hold, then fall to nothing as `progress` goes from 0 to 1."""
        self.param_groups[0]["lr"] = peak * min(0.05 + progress / 0.02, 1, max(0.01, (1 - progress) / 0.7))

    def step(self, closure: None = None) -> None:
        group = self.param_groups[0]
        for weight in group["params"]:
            if weight.grad is None:
                continue
            state = self.state[weight]
            if not state:
                state.update(mean=torch.zeros_like(weight.grad), square=torch.zeros_like(weight.grad), steps=0)
            state["steps"] += 1
            state["mean"].lerp_(weight.grad, 0.08)
            if weight.ndim > 1 and len(weight) >= 8:
                update = _orthogonal(weight.grad.lerp(state["mean"], 0.92).flatten(1)).view(weight.shape)
                weight.data.mul_(1 - group["lr"] * group["decay"])
            else:
                update = _adam(state, weight.grad)
            weight.data.sub_(update, alpha=group["lr"])


def _adam(state: dict[str, Any], gradient: torch.Tensor) -> torch.Tensor:
    state["square"].lerp_(gradient.square(), 0.01)
    spread = (state["square"] / (1 - 0.99 ** state["steps"])).sqrt() + 1e-8
    return state["mean"] / (1 - 0.92 ** state["steps"]) / spread


def _orthogonal(matrix: torch.Tensor) -> torch.Tensor:
    """Newton-Schulz steps towards the nearest orthogonal matrix, scaled to the size of an Adam update."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T.contiguous()
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix * 0.2 * matrix.shape[1] ** 0.5
