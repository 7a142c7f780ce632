--- gives: flash, frag, medkit
require("supplies")("ground", "flash:4, frag:2, medkit:1")
