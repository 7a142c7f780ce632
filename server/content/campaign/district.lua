--- gives: flash, frag
require("supplies")("district", "flash:2, frag:1")
