std = "lua54"
max_line_length = 110
read_globals = {
  sortie = { other_fields = true, fields = { state = { read_only = false, other_fields = true } } },
  string = { fields = { "split" } },
}

-- It only declares.
files["docs/lua/sortie.lua"] = {
  globals = { "sortie", "string" },
  unused_args = false,
  max_line_length = false,
}
