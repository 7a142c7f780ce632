--- gives: flash, frag, medkit
require("supplies")("upper", "flash:5, frag:2, medkit:1")
