"""Keeps the modules that held public names in a release importable where they were.

A program may have imported from one, and a pickle names the module of its class.
"""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_loader
from types import ModuleType
from typing import Any

# Each old module, and the one that has its names now.
NEW_HOMES = {
    "padan.analogy.grids": "padan.analogy.morphology",
    "padan.analogy.grids.building": "padan.analogy.morphology.api",
    "padan.analogy.grids.grid": "padan.analogy.morphology.grid",
    "padan.analogy.grids.reading": "padan.analogy.morphology.reading",
    "padan.analogy.oppositions.features": "padan.analogy.oppositions.feature_list",
    "padan.coref.rewriting": "padan.coref.uses.rewriting",
    "padan.coref.scoring": "padan.coref.evaluation.scoring",
    "padan.text": "padan.files",
    "padan.text.corpus": "padan.files.corpus",
}

# The modules of parts that an old pickle of a feature space holds, and that it no longer needs.
_RETIRED = {
    "padan.analogy.space.anchors": "Index",
    "padan.analogy.space.openings": "Openings",
}


class RetiredPart:
    """Takes the place of such a part while its pickle is read."""

    def __new__(cls, *fields: object) -> "RetiredPart":
        return super().__new__(cls)


class _Finder:
    """Python asks it only for a module that was found nowhere else."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        loader: Any = self
        is_known = name in NEW_HOMES or name in _RETIRED
        return spec_from_loader(name, loader, is_package=True) if is_known else None

    def create_module(self, spec: ModuleSpec) -> None:
        """Python makes an ordinary empty module."""

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ in _RETIRED:
            setattr(module, _RETIRED[module.__name__], RetiredPart)
            return
        new_home = import_module(NEW_HOMES[module.__name__])
        public = {name: value for name, value in vars(new_home).items() if name[0] != "_"}
        vars(module).update(public)


def keep_old_modules() -> None:
    sys.meta_path.append(_Finder())
