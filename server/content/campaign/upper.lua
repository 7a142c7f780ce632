--- gives: flash, frag, medkit
require("supplies").issue_once("upper", { flash = 5, frag = 2, medkit = 1 })
require("lessons").begin()
