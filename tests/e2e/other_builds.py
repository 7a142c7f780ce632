"""Today's programs, built another way."""
import fcntl
import subprocess

from harness import BUILD, ROOT


def other_build(compiler, level, program=None):
    """Returns the folder that the program is in. With none, makes all, and allows no warning."""
    client = not program and (BUILD / "bin/sortie-client").exists()
    folder = BUILD / "other-builds" / "".join(filter(str.isalnum, compiler + level))
    folder.mkdir(parents=True, exist_ok=True)
    # With the processor's own instructions, a compiler would fuse multiplies and adds if allowed.
    options = [f"-DCMAKE_C_COMPILER={compiler}", f"-DCMAKE_C_FLAGS={level} -march=native"]
    options += ["-DCMAKE_BUILD_TYPE=None", f"-DSORTIE_CLIENT={client}", "-DSORTIE_TESTS=OFF"]
    options += [f"-DSORTIE_WERROR={not program}"]
    with open(folder / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        for command in [
            ["-S", ROOT, "-B", folder, *options],
            ["--build", folder, "--target", f"sortie-{program}" if program else "all"],
        ]:
            subprocess.run(["cmake", *command], check=True, stdout=subprocess.DEVNULL)
    return folder / "bin"
