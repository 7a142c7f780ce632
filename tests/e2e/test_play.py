"""Playing against the real server."""
import json
import signal
import sqlite3
import time
from contextlib import closing

from harness import Case, Tap, is_near, main, squad_in


class Play(Case):
    def test_the_bridge_commands_a_squad(self):
        server = self.serve("--map", self.write("yard.txt", "S.......C.\n" + ".........T\n"))
        player = self.bridge(server.address)
        player.send(order="move", to=[4, 1])  # before it has joined
        for text in [
            "not json",
            '{"order": "dance"}',
            "x" * 100000,
            '{"order":"hold","soldiers":[99]}',
        ]:
            player.send_text(text)
        messages = [player.expect("error")["message"] for _ in range(4)]
        for message, words in zip(messages, ["line 2", "dance", "limit", "not in this squad"]):
            self.assertIn(words, message)
        view = player.expect("view", lambda view: is_near(squad_in(view)[0], 4, 1))
        self.assertEqual((view["map"], view["inventory"], view["prompt"]), ("yard", {}, None))
        chest = {"type": "chest", "name": "", "x": 8.5, "y": 0.5, "key": "yard/chest@8,0"}
        self.assertIn({**chest, "id": 262145, "radius": 0.3, "size": [0.6, 0.6]}, view["objects"])
        player.send(order="attack", at=[9, 1])
        self.assertEqual(player.expect("hit")["on"], view["targets"][0]["id"])
        self.assertEqual(player.expect("killed")["id"], player.expect("respawned")["id"])
        player.send(order="move", to=[-5, 1])
        self.assertEqual(player.expect("unreachable")["squad"], view["squad"])
        self.finish(server, stop=True)

    def test_what_is_left_at_the_end_of_input_is_delivered(self):
        server = self.serve()
        listener = self.bridge(server.address, "--name", "listener")
        listener.expect("view")
        text = 'say "%s" \\ «привет»'
        self.run_program(
            "bot",
            server.address,
            "--stdio",
            "--name",
            "Zoë",
            stdin=json.dumps({"order": "say", "text": text}),
        )
        self.assertEqual(listener.expect("chat"), {"type": "chat", "name": "Zoë", "text": text})
        listener.expect("view", lambda view: len(view["soldiers"]) == 5)

    def test_a_last_order_is_answered_and_the_end_of_input_ends_a_reconnection(self):
        server = self.serve()
        order = '{"order": "hold", "soldiers": [99]}'
        output = self.run_program("bot", server.address, "--stdio", stdin=order).stdout
        self.assertIn("not in this squad", output)
        player = self.bridge(server.address)
        player.expect("view")
        self.finish(server, stop=True)
        player.expect("reconnecting")
        player.process.stdin.close()
        self.finish(player.process)

    def test_bots_play_through_loss_delay_and_jitter(self):
        server = self.serve()
        report = self.soak(
            server.address,
            "--count",
            32,
            "--seconds",
            15,
            "--loss",
            0.2,
            "--delay-ms",
            150,
            "--jitter-ms",
            50,
        )
        self.assertEqual(report["connected"], 32)
        self.assertLess(report["snapshots"], 32 * 15 * 30 * 0.8)
        self.finish(server, stop=True)

    def test_bots_come_and_go_as_new_players_or_as_themselves(self):
        for is_back in False, True:
            save = self.folder / f"{is_back}.sqlite"
            server = self.serve("--map", "arena", "--save", save)
            report = self.soak(server.address, "--count", 2, "--seconds", 3, "--saved",
                               "--stay", 0.5, *["--come-back"] * is_back)
            self.finish(server, stop=True)
            self.assertGreaterEqual(report["replaced"], 2)
            with closing(sqlite3.connect(save)) as database:
                [(saved,)] = database.execute("select count(*) from players")
            self.assertEqual(saved == 2, is_back)

    def test_a_dropped_player_gets_the_same_squad_back(self):
        tap = Tap(self, self.serve("--map", "arena"))
        player = self.bridge(tap.address)
        player.send(order="move", to=[24, 40])
        before = player.expect("view", lambda view: is_near(squad_in(view)[0], 24, 40))
        tap.meddle = lambda datagram: []
        player.expect("reconnecting")
        tap.meddle = lambda datagram: [datagram]
        after = player.expect("view")
        self.assertEqual(
            [soldier["id"] for soldier in after["soldiers"]],
            [soldier["id"] for soldier in before["soldiers"]],
        )
        self.assertTrue(is_near(squad_in(after)[0], 24, 40))

    def test_players_come_back_after_a_restart_and_a_lost_server_fails_the_soak(self):
        server = self.serve()
        player = self.bridge(server.address)
        player.expect("view")
        self.finish(server, stop=True)
        player.expect("reconnecting")
        server = self.serve(port=server.port)
        player.expect("view")
        bots = self.start("bot", server.address, "--count", 2, "--seconds", 3, "--json")
        player.expect("view", lambda view: len(view["soldiers"]) == 15)
        self.wait_until(lambda: "2 of 2 playing" in bots.errors(), "the bots to play")
        self.finish(server, stop=True)
        self.finish(bots, status=1)
        self.assertEqual(json.loads(bots.stdout.read())["lost"], 2)

    def test_a_stalled_server_writes_the_time_off(self):
        server = self.serve()
        player = self.bridge(server.address)
        player.expect("view")
        server.send_signal(signal.SIGSTOP)
        time.sleep(1)
        server.send_signal(signal.SIGCONT)
        self.wait_until(lambda: "skipped" in server.errors(), "the warning")
        tick = player.view["tick"]
        player.expect("view", lambda view: view["tick"] > tick + 10)

    def test_a_recording_survives_a_crash_and_replaces_nothing_else(self):
        recording = self.folder / "game.rec"
        server = self.serve("--record", recording)
        self.bridge(server.address).expect("view", lambda view: view["tick"] > 70)
        server.kill()
        server.wait()
        self.assertGreaterEqual(
            json.loads(self.run_program("sim", "verify", recording).stdout)["ticks"], 60
        )
        self.assert_refused(
            "not a recording",
            "server",
            "--bind",
            "127.0.0.1",
            "--port",
            0,
            "--record",
            self.write("notes.txt", "keep me"),
        )
        self.assertEqual((self.folder / "notes.txt").read_text(), "keep me")


if __name__ == "__main__":
    main()
