std = "lua54"
max_line_length = 110
read_globals = { "sortie", string = { fields = { "split" } } }

-- It only declares.
files["docs/lua/sortie.lua"] = {
  globals = { "sortie", "string" },
  unused_args = false,
  max_line_length = false,
}
