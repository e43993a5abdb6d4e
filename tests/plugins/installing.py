"""A folder of installed packages that a test can add to and take from."""

import os
import shutil
import subprocess
import sys
from importlib import invalidate_caches
from pathlib import Path

from dicehall.kit import registry, resources
from dicehall.web.render import assets

BARE = (Path(__file__).parent / "bare_game.py").read_text(encoding="utf-8")


class Site:
    """Only its own plug-ins are seen in this process. Those that it starts see any others too."""

    def __init__(self, folder, monkeypatch):
        self.folder = folder
        folder.mkdir()
        monkeypatch.syspath_prepend(folder)
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        monkeypatch.setattr(sys, "dont_write_bytecode", True)
        monkeypatch.delenv(registry.NO_PLUGINS)
        everywhere = registry.entry_points
        monkeypatch.setattr(
            registry, "entry_points", lambda group: filter(self._holds, everywhere(group=group))
        )
        self.refresh()

    def _holds(self, entry):
        return entry.dist.locate_file("") == self.folder

    def install(self, id_="bare", code=BARE, package="bare_game", files=None):
        for name, text in {"__init__.py": code, **(files or {})}.items():
            (self.folder / package / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / package / name).write_text(text, encoding="utf-8")
        record = self.folder / f"{package}-1.0.dist-info"
        record.mkdir()
        (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
        (record / "entry_points.txt").write_text(f"[dicehall.games]\n{id_} = {package}:GAME\n")
        self.refresh()

    def install_folder(self, project):
        """With pip, and then linked to its source, as an editable install is."""
        offline = ("--no-index", "--no-build-isolation", "--disable-pip-version-check", "--quiet")
        command = [
            sys.executable,
            "-m",
            "pip",
            "install",
            *offline,
            "--target",
            self.folder,
            project.resolve(),
        ]
        subprocess.run(command, check=True)
        for source in project.resolve().glob("src/*"):
            shutil.rmtree(self.folder / source.name)
            (self.folder / source.name).symlink_to(source)

    def uninstall(self):
        """Every package."""
        self.refresh()
        for package in self.folder.iterdir():
            package.unlink() if package.is_symlink() else shutil.rmtree(package)
        self.refresh()

    def refresh(self):
        """Forget what a new process would not know."""
        own = {package.name for package in self.folder.iterdir()}
        for name in [name for name in sys.modules if name.partition(".")[0] in own]:
            del sys.modules[name]
        # A folder's listing is remembered until its time changes, which may be too coarse to notice.
        os.utime(self.folder, ns=(0, self.folder.stat().st_mtime_ns + 10**9))
        invalidate_caches()
        registry.forget_plugins()
        for cached in (assets._assets, *vars(resources).values()):
            if hasattr(cached, "cache_clear"):
                cached.cache_clear()
