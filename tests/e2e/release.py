"""The released programs and files, built from the project's own history."""
import fcntl
import shutil
import subprocess
import unittest
from contextlib import contextmanager

from harness import BUILD, ROOT, Case

COMMIT = "0c39bbf"
SOURCE = BUILD / f"release-{COMMIT}"
PROGRAMS = SOURCE / "build" / "bin"


def build():
    """Once for each build folder, whichever test asks first."""
    with open(BUILD / "release.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if (SOURCE / "built").exists():
            return
        archive = subprocess.run(["git", "-C", ROOT, "archive", COMMIT], capture_output=True)
        if archive.returncode != 0:
            raise unittest.SkipTest(f"the history has no commit {COMMIT}")
        SOURCE.mkdir(exist_ok=True)
        subprocess.run(["tar", "-x", "-C", SOURCE], input=archive.stdout, check=True)
        client = (BUILD / "bin/sortie-client").exists()
        options = ["-DSORTIE_TESTS=OFF", f"-DSORTIE_CLIENT={client}", "-DCMAKE_BUILD_TYPE=None"]
        for command in [
            ["cmake", "-S", SOURCE, "-B", SOURCE / "build", *options],
            ["cmake", "--build", SOURCE / "build", "-j", "2"],
        ]:
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        (SOURCE / "built").touch()


class ReleaseCase(Case):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        if not shutil.which("git"):
            raise unittest.SkipTest("it needs git")
        build()

    @contextmanager
    def released(self, is_released=True):
        """Whatever is started within it is the released program."""
        usual = self.programs
        self.programs = PROGRAMS if is_released else usual
        try:
            yield
        finally:
            self.programs = usual
