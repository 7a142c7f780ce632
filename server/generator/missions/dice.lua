-- Random numbers of a seed's own, so that drawing a plan leaves a script's `math.random` alone.
return function(state)
  local dice = {}

  -- From `least` to `most`, inclusive. It is SplitMix64.
  function dice.roll(least, most)
    state = state + 0x9e3779b97f4a7c15
    local mixed = (state ~ state >> 30) * 0xbf58476d1ce4e5b9
    mixed = (mixed ~ mixed >> 27) * 0x94d049bb133111eb
    return most <= least and least or least + (mixed >> 32) % (most - least + 1)
  end

  function dice.chance(percent)
    return dice.roll(1, 100) <= percent
  end

  function dice.pick(list)
    return list[dice.roll(1, #list)]
  end

  function dice.shuffled(list)
    local mixed = {}
    for i, item in ipairs(list) do
      local place = dice.roll(1, i)
      mixed[i] = mixed[place]
      mixed[place] = item
    end
    return mixed
  end

  return dice
end
