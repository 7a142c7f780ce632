--- sets: held
--- gives: gold, medkit, frag, flash, smoke, barricade, mine, turret, floodlight
require("siege").play("fort")
