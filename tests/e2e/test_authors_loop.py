"""Saving a file reloads the world, and what is wrong is shown."""
from harness import main
from screen import WARNING, WindowCase

GRID = "#######\n#S....#\n#######\n"
BROKEN = """local function inner() error("boom") end
local function outer() inner() end
sortie.after(0.1, function() outer() end)
"""
TILED = ('<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">'
         '<tileset firstgid="1" source="../t.tsx"/><layer name="floor" width="2" height="1">'
         '<data encoding="csv">1,1</data></layer></map>')


class AuthorsLoop(WindowCase):
    def test_each_save_is_taken_up_or_explained(self):
        self.write("w/m.txt", GRID)
        self.write("w/m.lua", BROKEN)
        problems = self.folder / "problems"
        server = self.serve("--world", self.folder / "w", "--watch", "--problems", problems)
        self.bridge(server.address).expect("view")

        def expect(words):
            self.wait_until(lambda: problems.exists() and words in problems.read_text(), words)
            return problems.read_text()

        self.assertEqual(expect("boom"), "m.lua:1: boom\n    called from m.lua:2, in outer\n"
                                         "    called from m.lua:3\n")
        self.write("w/m.lua", "\nif then")
        self.assertRegex(expect("the old world is kept"), "^[^\n]*m.lua:2[^\n]*\n$")
        self.write("w/m.lua", 'print("mended")')
        self.assertNotIn("kept", expect("mended"))
        self.write("w/new.tmx", TILED)
        expect("t.tsx")
        self.write("t.tsx", '<tileset name="t" tilewidth="8" tileheight="8"/>')
        self.assertNotIn("kept", expect("mended"))
        self.finish(server, stop=True)
        self.assertFalse(problems.exists())

    def test_the_window_shows_an_error_until_it_is_mended(self):
        self.write("w/m.txt", GRID)
        self.write("w/m.lua", BROKEN)
        client = self.launch("author", "--world", self.folder / "w")
        self.wait_for_game(client)
        self.wait_to_see(client, WARNING, (100, 40), 3, least=10)
        self.write("w/m.lua", "")
        self.wait_not_to_see(client, WARNING, (100, 40), 3)
        self.close_window(client)

    def test_what_cannot_be_played_is_refused(self):
        self.assert_refused("no such folder or zip", "client", "--world", "nowhere")
        self.assert_refused("w.zip: it is not a zip", "client", "--world", self.write("w.zip", "x"))
        self.assert_refused("give one of", "client", "--world", "waves", "127.0.0.1")


if __name__ == "__main__":
    main()
