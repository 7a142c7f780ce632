--- gives: flash, frag
require("supplies").issue_once("village", { flash = 1, frag = 1 })
require("lessons").begin()
