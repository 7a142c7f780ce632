"""A shared world keeps its key, its password and its players' pay."""
import time

from database import PASSWORD, url_of
from harness import main
from sharing import SharingCase

BRIEFLY = "--bind", "127.0.0.1", "--port", 0, "--seconds", 0.1
RACER = """
for round = 1, 5 do
  sortie.when("a/go" .. round, function()
    sortie.deal{to = sortie.players(), once = "a/prize" .. round, gives = "gem:1", adds = {won = 1}}
    assert(sortie.give(sortie.players(), "gold:1"))
  end)
end"""


class Safety(SharingCase):
    def setUp(self):
        super().setUp()
        self.make_ring()

    def key_of(self, url, home, *more):
        done = self.run_program("server", *BRIEFLY, "--world", self.world, "--save", url, *more,
                                XDG_DATA_HOME=str(self.folder / home))
        return next(line for line in done.stderr.splitlines() if "server's key" in line).split()[-1]

    def test_the_key_outlasts_a_new_game_and_any_restore(self):
        key, backup = self.key_of(self.save, "first"), self.folder / "backup"
        self.admin("copy", self.save, backup)
        self.assertEqual(self.key_of(self.save, "second", "--new-game"), key)
        self.key_of(self.folder / "lone", "third")
        self.admin("restore", self.folder / "lone", self.save)
        self.assertEqual(self.key_of(self.save, "fourth"), key)
        self.admin("restore", backup, fresh := self.new_save())
        self.assertEqual(self.key_of(fresh, "fifth"), key)

    def test_every_server_must_have_the_same_password(self):
        right = "--password-file", self.write("right", "sesame")
        self.join("a", *right)
        wrong = "--password-file", self.write("wrong", "x")
        for more in (), wrong, (*right, "--trust-spectators"):
            self.assert_refused("the password", "server", *BRIEFLY, "--world", self.world, "--save",
                                self.save, *more)
        self.join("b", *right)

    def test_the_loser_of_a_race_loses_that_deal_alone(self):
        for name in "ab":
            self.write(f"world/{name}.lua", RACER)
        a, _ = self.join("a"), self.join("b")
        ann, bob = self.enter(a, "ann"), self.enter(a, "bob")
        self.cross(bob, "b")
        for number in range(1, 6):
            # Both hear of it, and make their deals, while neither can get the lock.
            self.database.ask(self.name, "BEGIN; INSERT INTO sortie.news (kind, name, number)"
                              f" VALUES (0, 'a/go{number}', 1); COMMIT; BEGIN;"
                              "SELECT pg_advisory_xact_lock(x'536f7274'::int), pg_sleep(1); COMMIT")
            for player in ann, bob:
                player.expect("view", lambda view: view["inventory"].get("gold") == number)
        players = self.dump()["players"]
        self.assertEqual(sum(one["inventory"].get("gem", 0) for one in players), 5)
        self.assertEqual(sum(one.get("saved", {}).get("won", 0) for one in players), 5)
        self.assertIn("duplicate key", self.database.log())

    def test_the_owner_of_a_schema_needs_no_right_to_make_one(self):
        self.database.ask(self.name, f"CREATE ROLE humble LOGIN PASSWORD '{PASSWORD}';"
                                     "CREATE SCHEMA sortie AUTHORIZATION humble")
        self.key_of(self.save.replace("game:", "humble:"), "home")

    def test_another_machine_is_sent_no_plain_text_unless_the_url_asks(self):
        far = url_of(self.database.port, self.name).replace("127.0.0.1", "db.invalid")
        far = far.replace("sslmode=disable", "hostaddr=127.0.0.1")
        self.assert_refused("only by TLS", "server", *BRIEFLY, "--world", self.world, "--save", far,
                            status=1)
        self.key_of(far + "&sslmode=disable", "home")
        self.key_of(self.save.removesuffix("?sslmode=disable"), "home")

    def test_a_name_is_forgotten_everywhere(self):
        a, b = self.join("a"), self.join("b")
        ann = self.enter(a, "ann")
        self.loot(ann, 3.5, 2.5)
        ann.process.stdin.close()
        self.wait_until(lambda: not self.tell(b, "players") and not self.database.ask(
            self.name, "SELECT player FROM sortie.holds"), "her to go")
        self.tell(b, "forget", "ann")
        self.assertEqual(self.dump()["players"], [])
        self.database.ask(self.name, "INSERT INTO sortie.players VALUES (65536, sha256('x'), 'x')")
        time.sleep(0.5)  # for the news
        other = self.enter(a, "ann", "--identity", self.folder / "other.key")
        self.assertEqual(other.view["inventory"], {})


if __name__ == "__main__":
    main()
