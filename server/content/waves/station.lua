require("siege").play("station")
