--- gives: flash, frag
require("supplies").issue_once("district", { flash = 2, frag = 1 })
require("lessons").begin()
