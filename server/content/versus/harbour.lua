require("match").play("harbour", {
  { room = "quay", title = "the quay", marker = { 28.5, 17 } },
  { room = "barge", title = "the barge", marker = { 28.5, 28.5 } },
  { room = "customs house", title = "the customs house", marker = { 28.5, 6.5 } },
})
