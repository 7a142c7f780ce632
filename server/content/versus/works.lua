require("match").play("works", {
  { room = "shop floor", title = "the shop floor", marker = { 26.5, 19 } },
  { room = "office", title = "the office", marker = { 26.5, 7.5 } },
  { room = "canteen", title = "the canteen", marker = { 26.5, 27.5 } },
})
