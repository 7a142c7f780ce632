-- The engine runs this on a generated map, after the map's own script, in case that has not.
require("missions.play").begin()
