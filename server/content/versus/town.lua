--- sets: played
--- gives: medkit, frag, flash, smoke
require("match").play("town", {
  { room = "square", title = "the square", marker = { 27.5, 22.5 } },
  { room = "warehouse", title = "the warehouse", marker = { 27.5, 6 } },
  { room = "island square", title = "the island", marker = { 27.5, 33 } },
})
