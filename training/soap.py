"""The SOAP optimiser (Vyas and others, 2024): Adam, in the eigenbasis of each matrix's gradients.

The network's features are strongly correlated, and what tells two guesses apart lies in their small
differences. Plain Adam learns those slowly, and leaves over half of the hidden units dead.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM = 0.95
_DECAY = 0.99  # Of the running means of squared gradients.
_STEPS_PER_BASIS = 20
_WARM_UP_STEPS = 200


class Soap:
    """Fits matrices in place. The learning rate warms up, and then decays linearly to zero."""

    def __init__(self, matrices: Iterable[Tensor], rate: float, steps: int) -> None:
        self._matrices = [_Matrix(one.requires_grad_()) for one in matrices]
        self._rate, self._steps, self._done = rate, steps, 0

    def step(self, loss: Tensor) -> None:
        """Take one step that lowers the loss."""
        gradients = torch.autograd.grad(loss, [one.weights for one in self._matrices])
        share = min(self._done / _WARM_UP_STEPS, 1 - self._done / self._steps)
        with torch.no_grad():
            for matrix, gradient in zip(self._matrices, gradients, strict=True):
                matrix.observe(gradient)
                if self._done % _STEPS_PER_BASIS == 0:
                    matrix.update_bases()
                matrix.weights.sub_(matrix.direction(gradient), alpha=self._rate * share)
        self._done += 1


class _Matrix:
    """A matrix of weights, with the running means of its gradients."""

    def __init__(self, weights: Tensor) -> None:
        self.weights = weights
        self._mean, self._squares = torch.zeros_like(weights), torch.zeros_like(weights)
        self._covariances = [torch.zeros(side, side) for side in weights.shape]

    def observe(self, gradient: Tensor) -> None:
        self._mean.lerp_(gradient, 1 - _MOMENTUM)
        for covariance, one in zip(self._covariances, (gradient, gradient.T), strict=True):
            covariance.addmm_(one, one.T, beta=_DECAY, alpha=1 - _DECAY)

    def update_bases(self) -> None:
        self._left, self._right = (
            torch.linalg.eigh(one.double()).eigenvectors.float() for one in self._covariances
        )

    def direction(self, gradient: Tensor) -> Tensor:
        left, right = self._left, self._right
        self._squares.lerp_((left.T @ gradient @ right).square(), 1 - _DECAY)
        scaled = (left.T @ self._mean @ right) / (self._squares.sqrt() + 1e-9)
        step: Tensor = left @ scaled @ right.T
        return step
