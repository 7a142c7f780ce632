local stars = require "missions.stars"

local SENDING_SECONDS = 100
local FIRST_WAVE_SECONDS, WAVE_SECONDS = 10, 15
local RADIO_HP = 500
local REACH = 7 -- within which somebody must be, to send

local function defend(mission)
  local state, radio = mission.state, sortie.object("radio")
  if not state.sent then
    state.sent, state.next_wave = 0, state.time + FIRST_WAVE_SECONDS
    sortie.change("radio", { hp = RADIO_HP, team = 0 })
    mission.raise_alarm()
  end
  if not radio then
    sortie.meter("sent")
    return mission.fail "They have wrecked the radio."
  elseif state.time >= state.next_wave then
    state.next_wave = state.time + WAVE_SECONDS
    mission.attack(radio.at)
  end
  state.sent = state.sent + (mission.players_near(radio.at, REACH) > 0 and 0.5 or 0)
  sortie.meter("sent", { text = "Sent", value = state.sent, most = SENDING_SECONDS, colour = "green" })
  if state.sent < SENDING_SECONDS then
    return { text = "Defend the radio, and stay near it", at = radio.at }
  end
end

return {
  title = "Hold the radio room",
  about = "Take their radio, and keep it working until the message is sent. They will come from every side.",
  won = "The message is sent.",
  has_no_reserves = true,
  stars = {
    stars.blasted(2),
    stars.unless("Keep the radio above half its health", function(mission)
      local radio = mission.state.sent and sortie.object("radio")
      return radio and radio.hp and 2 * radio.hp < RADIO_HP
    end),
  },

  write = function(town)
    local room = town.room { downstairs = true }
    local radio = town.thing(room, { type = "sign", name = "radio", style = "radio", use_time = 3,
      sets = "called", text = "The call has begun, and they have heard it too." })
    town.post(room, "guards")
    town.step { text = "Call in on the radio", done = "called", room = room, object = radio }
    town.guard(town.main, 2)
  end,

  during = function(mission, has_called)
    return has_called and defend(mission) or nil
  end,
}
