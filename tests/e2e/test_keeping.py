"""What operators do to saves: copying, moving, deleting, backing up and restoring them."""
import resource
import shutil
import signal
import sqlite3
import unittest
from contextlib import closing

from halls import SaveCase
from harness import can_unshare, failing_disk, main

FIRST, SECOND = (4.5, 2.5), (4.5, 5.5)
FIRST_FLAG, SECOND_FLAG = "a/chest@4,2", "a/chest@4,5"


class Keeping(SaveCase):
    def setUp(self):
        super().setUp()
        self.options = ["--world", self.make_halls(), "--save", self.save]
        self.backup = self.folder / "backup"

    def play(self, **env):
        self.server = self.serve(*self.options, **env)
        self.player = self.bridge(self.server.address)
        self.loot(self.player, *FIRST)

    def crash(self):
        self.server.kill()
        self.server.wait()

    def crash_with_a_commit_in_the_log(self):
        """A reader keeps the log from being emptied."""
        self.play()
        self.admin("backup", self.backup)
        shutil.copy(self.save, self.folder / "plain copy")
        self.admin("flags", "set", "a/later")
        with closing(sqlite3.connect(f"file:{self.save}?mode=ro", uri=True)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM flags").fetchall()
            self.loot(self.player, *SECOND)
            self.crash()
        self.assertGreater((self.folder / "save.sqlite-wal").stat().st_size, 0)

    def assert_loot_is_refused(self, words):
        self.player.send(order="interact", at=SECOND)
        self.assertEqual(self.player.expect("refused")["why"], "not_saved")
        self.wait_until(lambda: words in self.server.errors(), "the complaint")

    def test_a_closed_terminal_stops_it_cleanly(self):
        self.play()
        self.server.send_signal(signal.SIGHUP)
        self.finish(self.server)
        self.assertEqual(list(self.folder.glob("save.sqlite*")), [self.save])
        self.assertEqual(self.dump()["flags"], [FIRST_FLAG])

    def test_under_nohup_it_plays_on(self):
        self.prefix_words = ["nohup"]
        self.play()
        self.server.send_signal(signal.SIGHUP)
        self.assertEqual(self.loot(self.player, *SECOND)["gold"], 15)

    def test_a_copy_of_the_one_file_has_all_that_was_paid(self):
        self.play()
        self.crash()
        shutil.copy(self.save, self.backup)
        self.assertEqual(self.dump(self.backup)["flags"], [FIRST_FLAG])
        self.assert_refused("no game in this file", "admin", "dump", self.write("blank", b""))

    def test_a_crashed_saves_own_log_is_played_back(self):
        self.crash_with_a_commit_in_the_log()
        self.serve(*self.options)
        self.assertEqual(self.admin("flags"), [FIRST_FLAG, SECOND_FLAG, "a/later"])

    def assert_copy_wins(self, name):
        self.crash_with_a_commit_in_the_log()
        shutil.copy(self.folder / name, self.save)
        self.assertEqual(self.dump()["flags"], [FIRST_FLAG])
        self.assertIn("kept as", self.serve(*self.options).errors())
        self.assertEqual(self.admin("flags"), [FIRST_FLAG])

    def test_a_backup_copied_over_a_crashed_save_is_what_is_played(self):
        self.assert_copy_wins("backup")

    def test_so_is_a_plain_copy(self):
        self.assert_copy_wins("plain copy")

    def test_restore_keeps_the_old_save_whole(self):
        self.crash_with_a_commit_in_the_log()
        old = self.admin("restore", self.backup, self.save)["old_save"]
        self.assertEqual(self.dump(old)["flags"], [FIRST_FLAG, SECOND_FLAG, "a/later"])
        self.serve(*self.options)
        self.assertEqual(self.admin("flags"), [FIRST_FLAG])

    def test_restore_refuses_a_bad_backup_and_a_save_in_play(self):
        self.play()
        self.admin("backup", self.backup)
        self.assert_refused("another server", "admin", "restore", self.backup, self.save)
        self.finish(self.server, stop=True)
        before = sorted(self.folder.iterdir()), self.save.read_bytes()
        self.backup.write_bytes(self.backup.read_bytes()[:10000])
        self.assert_refused("corrupt", "admin", "restore", self.backup, self.save)
        self.assertEqual((sorted(self.folder.iterdir()), self.save.read_bytes()), before)

    def test_a_moved_save_pays_nothing_until_it_is_back(self):
        self.play()
        self.save.rename(self.backup)
        self.assert_loot_is_refused("moved, deleted or replaced")
        self.backup.rename(self.save)
        self.assertEqual(self.loot(self.player, *SECOND)["gold"], 15)

    def test_a_deleted_save_pays_nothing_and_is_rescued(self):
        self.play()
        self.save.unlink()
        self.assert_loot_is_refused("moved, deleted or replaced")
        self.finish(self.server, stop=True, status=1)
        self.assertEqual(self.dump(self.folder / "save.sqlite.old1")["flags"], [FIRST_FLAG])

    def test_a_save_that_is_copied_over_in_play_pays_nothing(self):
        self.play()
        self.admin("backup", self.backup)
        self.admin("flags", "set", "a/later")
        shutil.copy(self.backup, self.save)
        self.assert_loot_is_refused("cannot save")

    def test_a_failed_backup_leaves_nothing(self):
        """The save is larger than SQLite's cache, so the copy fails half written."""
        self.finish(self.serve(*self.options), stop=True)
        with closing(sqlite3.connect(self.save)) as database, database:
            names = ([f"{number:040}"] for number in range(100_000))
            database.executemany("INSERT INTO flags VALUES ('a', ?)", names)
        server = self.serve(*self.options)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (100_000, 100_000))
        self.assert_refused("backup", "admin", "backup", self.backup, status=1)
        self.assertEqual(list(self.folder.glob("backup*")), [])

    def test_the_folder_of_a_new_key_or_backup_is_synced(self):
        synced, shelf = self.folder / "synced", self.write("shelf/other", "").parent
        self.play(**failing_disk(synced=synced))
        self.admin("backup", shelf / "backup")
        for folder in [shelf, self.folder / "data/sortie", self.folder / "data"]:
            self.assertIn(str(folder), synced.read_text().splitlines())

    @unittest.skipUnless(can_unshare("--mount"), "it needs a mount namespace")
    def test_a_backup_to_a_folder_that_only_the_server_sees_is_not_called_saved(self):
        private = self.write("private/other", "").parent
        script = 'mount -t tmpfs none "$0" && exec "$@"'
        self.prefix_words = ["unshare", "--mount", "sh", "-c", script, private]
        self.serve(*self.options)
        self.prefix_words = []
        self.assert_refused("there is no backup", "admin", "backup", private / "b", status=1)

    def test_trouble_that_may_pass_exits_with_the_status_that_is_restarted(self):
        options = ["server", "--bind", "127.0.0.1", "--port", 0, "--seconds", 1, *self.options]
        self.run_program(*options)
        full = failing_disk(fail_writes=self.write("full", ""))
        self.assertRegex(self.run_program(*options, status=1, **full).stderr, "full|I/O")
        with closing(sqlite3.connect(self.save)) as other:
            other.execute("BEGIN EXCLUSIVE")
            self.assert_refused("locked", *options, status=1)


if __name__ == "__main__":
    main()
