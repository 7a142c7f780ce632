--- gives: flash, frag, medkit
require("supplies").issue_once("ground", { flash = 4, frag = 2, medkit = 1 })
require("lessons").begin()
