"""Which settings govern a file, and which files of a folder belong to the project."""

import os
from collections.abc import Callable, Iterable, Iterator

from simsearch.projects import settings
from simsearch.projects.patterns import Patterns, ignored_by_git
from simsearch.projects.settings import Project, Settings

NOT_OURS = ("node_modules", "site-packages")


def upward(folder: str) -> list[str]:
    """An absolute folder and those above it, up to the root of its repository if it is in one."""
    folders = [folder]
    while not _is_repository(folder) and (parent := os.path.dirname(folder)) != folder:
        folders.append(folder := parent)
    return folders


def repository_of(folder: str) -> str | None:
    top = upward(folder)[-1]
    return top if _is_repository(top) else None


def _is_repository(folder: str) -> bool:
    return os.path.lexists(os.path.join(folder, ".git"))


class Tree:
    """Reads each settings file once. `exclude` counts from the current folder, and `isolated` reads none."""

    def __init__(self, exclude: Iterable[str] = (), isolated: bool = False) -> None:
        self._exclude, self._isolated = list(exclude), isolated
        self._given = Patterns(os.getcwd(), self._exclude) if self._exclude else None
        self._projects: dict[str, Project | None] = {}

    def project(self, folder: str) -> Project | None:
        """The nearest settings, in an absolute folder or above it."""
        passed, found = [], None
        for place in () if self._isolated else [folder] if folder in self._projects else upward(folder):
            passed.append(place)
            if place in self._projects:
                found = self._projects[place]
                break
            if found := _project_in(place):
                break
        self._projects |= dict.fromkeys(passed, found)
        return found

    def settings_for(self, path: str) -> Settings:
        path = os.path.abspath(path)
        project = self.project(os.path.dirname(path))
        return project.settings_for(path) if project else Settings()

    def is_excluded(self, path: str) -> bool:
        """Whether `exclude` names a file. That of an outer project counts too, as it would on a walk."""
        path = os.path.abspath(path)
        projects = map(self.project, reversed(upward(os.path.dirname(path))))
        excludes = [self._given] if self._given else []
        return any(own.verdict(path) for own in excludes) or any(
            project and project.exclude.verdict(path) for project in projects
        )

    def walk(self, top: str, failed: Callable[[OSError], None]) -> Iterator[str]:
        """The files of a folder in order, but for the hidden, the excluded and those that git ignores."""
        start = os.path.abspath(top)

        def spares_top(patterns: Patterns) -> bool:
            return not patterns.verdict(start, True)  # a folder that was asked for is read

        above = reversed(upward(start)[1:]) if repository_of(start) else ()
        inherited = {start: [own for folder in above for own in ignored_by_git(folder) if spares_top(own)]}
        given = [self._given, Patterns(start, self._exclude)] if self._given else []
        for parent, folders, names in os.walk(top, onerror=failed):
            here = os.path.abspath(parent)
            ignores = inherited.pop(here) + ignored_by_git(here)
            project = self.project(here)
            excludes = list(filter(spares_top, [*given, project.exclude] if project else given))
            kept = (name for name in sorted(folders) if name not in NOT_OURS)
            folders[:] = [name for name in kept if not _is_skipped(here, name, True, excludes, ignores)]
            inherited |= {os.path.join(here, name): ignores for name in folders}
            for name in sorted(names):
                if not _is_skipped(here, name, False, excludes, ignores):
                    yield os.path.join(parent, name)


def _project_in(folder: str) -> Project | None:
    for name in settings.OWN, settings.SHARED:
        path = os.path.join(folder, name)
        if os.path.isfile(path) and (project := settings.read(path, repository_of(folder) or folder)):
            return project
    return None


def _is_skipped(
    folder: str, name: str, is_folder: bool, excludes: list[Patterns], ignores: list[Patterns]
) -> bool:
    path = os.path.join(folder, name)
    if name.startswith(".") or any(patterns.verdict(path, is_folder) for patterns in excludes):
        return True
    verdicts = (patterns.verdict(path, is_folder) for patterns in reversed(ignores))
    return next((verdict for verdict in verdicts if verdict is not None), False)
