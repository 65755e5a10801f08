"""The choices that go into training a CRF."""

from dataclasses import dataclass, replace
from typing import Any

from jadwal.features.templates import GROUPS, Template

# Beside the other groups, these add nothing that the validation sets can measure.
_UNHELPFUL = ("levenshtein", "dialect")


@dataclass(frozen=True)
class Recipe:
    """The feature groups, the L2 penalty, and the passes of stochastic gradient descent."""

    groups: tuple[str, ...] = tuple(group for group in GROUPS if group not in _UNHELPFUL)
    l2: float = 0.3
    epochs: int = 10

    @classmethod
    def chosen(cls, features: str | None, **settings: Any) -> "Recipe":
        """Return the recipe that a user typed; what is None keeps its default."""
        recipe = cls(**{name: value for name, value in settings.items() if value is not None})
        if features is None:
            return recipe
        groups = features.lower().replace(",", " ").split()
        groups = list(GROUPS) if groups == ["all"] else groups
        if not groups or not set(groups) <= set(GROUPS):
            raise ValueError(f"choose 'all', or some of {', '.join(GROUPS)}")
        return replace(recipe, groups=tuple(dict.fromkeys(groups)))

    @property
    def templates(self) -> list[Template]:
        return [template for group in self.groups for template in GROUPS[group]]
