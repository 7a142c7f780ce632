require("siege").play("mill")
