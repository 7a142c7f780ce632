"""The long runs of the operations world. `./run games operations` runs this."""
from evening import EveningCase
from harness import main
from operations import OPERATIONS, YARD, Professional, Rusher

SECONDS = 900  # for one mission


class WholeWars(EveningCase):
    def assert_ends(self, ending, kind, count, difficulty):
        minds = [kind(missions=99, leads=i == 0, difficulty=difficulty) for i in range(count)]
        game = self.lockstep(OPERATIONS, minds, YARD)
        self.assertTrue(game.play_until(lambda: minds[0].ending, 15 * SECONDS), minds[0].goals)
        print(f"{minds[0].ending} in {len(minds[0].debriefs)} missions, {game.seconds:.0f} s")
        self.assertEqual((minds[0].ending, game.process.errors()), (ending, ""))

    def test_attack_moving_to_the_marker_loses_alone(self):
        self.assert_ends("lost", Rusher, 1, "normal")

    def test_attack_moving_to_the_marker_loses_as_four(self):
        self.assert_ends("lost", Rusher, 4, "normal")

    def test_searching_breaching_throwing_and_healing_wins(self):
        self.assert_ends("won", Professional, 1, "easy")


class OverSockets(EveningCase):
    def finish_as(self, count):
        minds = [Professional(missions=1, leads=i == 0, difficulty="easy") for i in range(count)]
        minds[0].pick_goal = lambda offers: "clear"

        def is_halfway():
            aim = minds[0].view and minds[0].view["objective"]
            return aim and aim.get("progress", 0) >= 1

        save = self.play_over_sockets(
            "operations", minds, is_halfway, lambda: all(mind.debriefs for mind in minds), SECONDS
        )
        self.assertEqual(save["saved"]["war"]["turn"], 2)
        for mind, player in zip(minds, sorted(save["players"], key=lambda one: one["name"])):
            (debrief,) = mind.debriefs
            self.assertEqual(debrief.title, "Mission accomplished")
            self.assertEqual((player["map"], player["saved"]["missions"]), ("base", 1))
            self.assertEqual(player["inventory"].get("gold", 0), debrief.figures["Pay"])

    def test_alone(self):
        self.finish_as(1)

    def test_as_four(self):
        self.finish_as(4)


if __name__ == "__main__":
    main()
