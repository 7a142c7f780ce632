---@meta
-- Sortie's API, for the Lua language server. This is the output of `sortie-sim api lua`.

---A point `{x, y}`, the name of an object, or the id of an object or a soldier.
---@alias Place number[]|string|integer

---An object's id, or a name, which means all that have it.
---@alias Handle integer|string

---A whole number, a line of text, or a table of plain data.
---@alias Data integer|string|table

---A team's number or name, or `"hostile"`. A spawn and a filter also take `"neutral"`.
---@alias Team integer|string

---`"gold:10, medkit:1"` or `{gold = 10, medkit = 1}`.
---@alias Goods string|table<string,integer>

---Words, or a list of words and the values for their `{1}` to `{9}`. The words are looked up in the world's translations, and so is a value that is in a list of its own.
---@alias Text string|number|table

---An event's fields, as in a trace.
---@alias Event table<string,any>

---Which soldiers. All that is given must hold.
---@class Filter
---@field team? Team # of this team
---@field enemy_of? Team # of any team that is not this one or its ally
---@field squad? integer # of this squad
---@field unit? string # of this unit
---@field players? boolean # only players' soldiers, or only the server's
---@field fallen? boolean # count the fallen too
---@field inside? string # in the room, trigger, portal, door or object of your own type that has this name, or in the cell of any other
---@field near? Place # near here,
---@field within? number # by at most this far

---A soldier as it was when you asked.
---@class Soldier
---@field id integer # as in events
---@field squad integer # its squad
---@field team integer # its team
---@field unit string # its unit
---@field hp integer # zero if it has fallen
---@field max_hp integer # its full health
---@field at number[] # where it is
---@field speed number # in units a second
---@field dead boolean # whether it has bled out
---@field bleeding? number # the seconds until it does
---@field carrier? integer # the soldier who is carrying it

---A squad as it was when you asked.
---@class Squad
---@field team integer # its team
---@field player boolean # whether it is a player's
---@field guest boolean # whether that player is a guest, of whom nothing is saved
---@field name? string # the player's name; empty in a scenario
---@field at number[] # where its leader is
---@field mood? string # for one of the server's: `calm`, `searching`, `watching`, `fighting` or `cleared`
---@field standing integer # how many have not fallen
---@field soldiers Soldier[] # all of them

---A squad to add.
---@class Spawn
---@field at Place # it takes free floor round here
---@field units string[]|string # up to 16: `{"rifle", "blade"}` or `"rifle:3, blade"`
---@field team? Team # by default, the hostiles'
---@field goal? Place # as for `sortie.send`
---@field facing? string # as for a `hostile` object, such as `"west"`
---@field carries? Goods # grenades or keys
---@field returns? boolean # it comes back after a wipe, as a player's does

---A soldier with a name.
---@class Recruit
---@field unit string # its unit
---@field name? Text # shown to its player

---Any figure of a unit, such as `speed` or `hp`; a `weapon`; a `look`, which is the unit that it is drawn as; or, for good, a `unit` or a `name`.
---@alias Changes table<string,any>

---An object to add. Any other field is one of its properties.
---@class NewObject
---@field type string # one of the game's, or of your own making
---@field name? string # to find it by
---@field at? Place # its centre
---@field size? number[] # its width and height, for a door, a trigger or another area
---@field carrier? integer # in place of `at`: the soldier with whom it goes

---An object as it was when you asked.
---@class Object
---@field id integer # as in events
---@field hp? integer # if it can be hurt
---@field max_hp? integer # likewise
---@field team? integer # if it has one
---@field carrier? integer # the soldier who has it
---@field name string # empty if it has none
---@field type string # in lower case
---@field key string # as in events
---@field at number[] # its centre
---@field size number[] # the width and height of the area that `inside` means
---@field state string # `ready`, `used`, `locked` or `open`; a shut door is ready, and a blown one used
---@field properties table<string,string> # all that the map gives it, your own too

---What to pay and save.
---@class Deal
---@field to? integer|integer[] # players' squads; guests are passed over
---@field once? string # a flag that it sets, and that must not be set yet
---@field gives? Goods # to each
---@field takes? Goods # from each
---@field sets? string # a flag
---@field clears? string # a flag, or with `*` at its end all that start so; this comes first
---@field saves? table<string,Data> # values of each, or with no `to` of the world
---@field adds? table<string,integer> # likewise, amounts to add
---@field world_saves? table<string,Data> # values of the world
---@field world_adds? table<string,integer> # amounts to add to those

---A page of dialogue.
---@class Menu
---@field text Text # what is said
---@field speaker? Text # who says it
---@field answers? Answer[] # up to 8, or any number in a shop

---One answer. If the player cannot afford it, it is greyed.
---@class Answer
---@field text Text # what it says
---@field deal? Deal # made with that player; what it takes is shown as the price
---@field run? fun(squad:integer) # called once any deal has been saved

---What players are to do.
---@class Objective
---@field text? Text # what it says
---@field at? Place # its marker
---@field progress? integer # how much is done,
---@field goal? integer # out of this
---@field team? Team # for this team alone
---@field radius? number # makes the marker an area
---@field id? string # makes it one of several, which may have the rest of these
---@field optional? boolean # it need not be done
---@field done? boolean # it is ticked off
---@field failed? boolean # it is crossed out

---Who sees or hears something. With none, everyone on the map does.
---@class Audience
---@field squad? integer # this player
---@field team? Team # this team and its allies

---`"#rrggbb"`, a team's name, or red, orange, yellow, green, blue, purple, white or grey.
---@alias Colour string

---A clock. It only shows the time: use `sortie.after` to act on it.
---@class Clock
---@field text? Text # its caption
---@field seconds? number # what it shows now, up to a day
---@field up? boolean # it counts up, and not down to zero
---@field stopped? boolean # it stands still
---@field colour? Colour # of its figures
---@field team? Team # for this team alone

---A counter or a meter.
---@class Meter
---@field text? Text # its caption
---@field value? number # within 16,000,000 of zero,
---@field most? number # out of this; for a meter, 1 if left out
---@field colour? Colour # of its figure or bar
---@field team? Team # for this team alone

---A list of [widgets](panels.md#widgets), top to bottom, and these.
---@class Panel
---@field title? Text # its heading
---@field width? number # in lines of text; 36 if left out
---@field colour? Colour # of its heading
---@field required? boolean # the player cannot close it
---@field stays? boolean # it stays open when the squad walks away
---@field closed? fun(squad:integer) # called when the player closes it, or walks away

---What players settle before a game.
---@class Lobby
---@field start fun(chosen:table<string,Text>) # called as it closes, with the winner of each vote
---@field title? Text # its heading
---@field text? Text # a line under that
---@field least? integer # how many players it needs; 1 if left out
---@field votes? table<string,Text[]> # by name, each a list of choices with a `title`

sortie = {}

---Plain data, which is saved with the map.
sortie.state = {}

---What makes each kind of widget, for a panel.
sortie.ui = {}

---@param widget table|string|number
---@return table
function sortie.ui.column(widget) end

---@param widget table|string|number
---@return table
function sortie.ui.row(widget) end

---@param widget table|string|number
---@return table
function sortie.ui.card(widget) end

---@param widget table|string|number
---@return table
function sortie.ui.list(widget) end

---@param widget table|string|number
---@return table
function sortie.ui.tabs(widget) end

---@param widget table|string|number
---@return table
function sortie.ui.tab(widget) end

---@param widget table|string|number
---@return table
function sortie.ui.text(widget) end

---@param widget table|string|number
---@return table
function sortie.ui.icon(widget) end

---@param widget table|string|number
---@return table
function sortie.ui.portrait(widget) end

---@param widget table|string|number
---@return table
function sortie.ui.bar(widget) end

---@param widget table|string|number
---@return table
function sortie.ui.figure(widget) end

---@param widget table|string|number
---@return table
function sortie.ui.button(widget) end

---@param widget table|string|number
---@return table
function sortie.ui.field(widget) end

---@param widget table|string|number
---@return table
function sortie.ui.map(widget) end

---@param widget table|string|number
---@return table
function sortie.ui.pin(widget) end

---@param widget table|string|number
---@return table
function sortie.ui.line(widget) end

---A list of what `make` gives for each item.
---@param items table
---@param make fun(item:any,index:integer):any
---@return table
function sortie.ui.each(items, make) end

---Calls the handler at each event of that type, and gives a handle to cancel it with.
---@param event string
---@param handler fun(event:Event)
---@return integer
function sortie.on(event, handler) end

---Calls the action once, in a later tick.
---@param seconds number
---@param action fun()
---@return integer
function sortie.after(seconds, action) end

---Calls the action again and again, the first time after that long.
---@param seconds number
---@param action fun()
---@return integer
function sortie.every(seconds, action) end

---Calls the action once, as soon as the condition holds or the function returns true. It is asked ten times a second.
---@param condition string|fun():any
---@param action fun()
---@return integer
function sortie.when(condition, action) end

---Calls the handler when a player's squad comes into the object of that name, or when any squad starts to match the filter.
---@param area string|Filter
---@param handler fun(squad:integer)
---@return integer
function sortie.on_enter(area, handler) end

---Likewise when it leaves, falls or stops matching.
---@param area string|Filter
---@param handler fun(squad:integer)
---@return integer
function sortie.on_leave(area, handler) end

---Stops any of those. It does nothing to one that is over.
---@param handle? integer
function sortie.cancel(handle) end

---Seconds since this script began.
---@return number
function sortie.time() end

---The squads of the players on this map, standing or not.
---@return integer[]
function sortie.players() end

---The squads that have a soldier who matches.
---@param filter? Filter
---@return integer[]
function sortie.squads(filter) end

---The soldiers who match.
---@param filter? Filter
---@return Soldier[]
function sortie.soldiers(filter) end

---How many soldiers match.
---@param filter? Filter
---@return integer
function sortie.count(filter) end

---One squad, or nil if it is not on this map.
---@param squad integer
---@return Squad?
function sortie.squad(squad) end

---One soldier, or nil.
---@param id integer
---@return Soldier?
function sortie.soldier(id) end

---The teams that the world names.
---@return {number:integer,name:string,closed:boolean?}[]
function sortie.teams() end

---Adds a squad that the server plays. With no goal and no order, a hostile one guards its place.
---@param desc Spawn
---@return integer
function sortie.spawn(desc) end

---Gives any squad an order, written as in a scenario. One of the server's then does nothing else of its own accord but fight what comes in range.
---@param squad integer
---@param order table
function sortie.order(squad, order) end

---Heals each soldier who is standing, by that much or fully.
---@param squad integer
---@param hp? integer
function sortie.heal(squad, hp) end

---Wounds a soldier, a target or an object by that much, or kills it.
---@param id integer
---@param hp? integer
function sortie.hurt(id, hp) end

---Brings the whole squad back at full health, there or where it came onto the map.
---@param squad integer
---@param at? Place
function sortie.revive(squad, at) end

---Moves a squad at once, and makes that where it returns to.
---@param squad integer
---@param at Place
function sortie.place(squad, at) end

---Takes one of the server's squads off the map.
---@param squad integer
function sortie.remove(squad) end

---Sends a player's squad to another map, as a portal would.
---@param squad integer
---@param map string
---@param arrival? string
function sortie.travel(squad, map, arrival) end

---A unit's `weapon` and [figures](units.md#units), with the defaults filled in.
---@param name string
---@return table
function sortie.unit(name) end

---Likewise the `kind` and figures of a weapon or an item; or nil, if it has no row.
---@param name string
---@return table?
function sortie.gear(name) end

---Changes one soldier, for good or for that long. It keeps its id, its wounds and its orders.
---@param id integer
---@param changes Changes
---@param seconds? number
function sortie.modify(id, changes, seconds) end

---Adds a soldier beside a squad's leader, and gives its id; or nil, if the squad has 16.
---@param squad integer
---@param soldier string|Recruit
---@return integer?
function sortie.enlist(squad, soldier) end

---Takes a soldier out of its squad, and off the map.
---@param id integer
function sortie.discharge(id) end

---Gives a player new soldiers in place of all those they have. The units are saved with the squad's place; the names last until the player leaves.
---@param squad integer
---@param soldiers (string|Recruit)[]
function sortie.equip(squad, soldiers) end

---The squad of the `hostile` or `neutral` object of that name; or nil, while it is not on the map.
---@param name string
---@return integer?
function sortie.squad_of(name) end

---Sends one of the server's squads to fight its way there, flanking and throwing as hostiles do.
---@param squad integer
---@param goal Place
function sortie.send(squad, goal) end

---Has it keep behind another squad, by the stairs too; with no leader, it stops. If a player who leads it goes, it takes the next who comes by.
---@param squad integer
---@param leader? integer
function sortie.follow(squad, leader) end

---The ids of the soldiers of other teams whom a squad sees just now.
---@param squad integer
---@return integer[]
function sortie.sees(squad) end

---Makes it act as if it had heard an enemy there.
---@param squad integer
---@param at Place
function sortie.alert(squad, at) end

---Makes it forget, and go back to its post.
---@param squad integer
function sortie.calm(squad) end

---Makes a noise that is heard that far off, by default as a shot is, and half as far through walls.
---@param at Place
---@param range? number
function sortie.noise(at, range) end

---The stage of the map's alarm: `quiet`, `wary`, `calling` or `raised`; or nil, if it has none.
---@return string?
function sortie.alarm() end

---Raises it, or lets it fall.
---@param raised boolean
function sortie.set_alarm(raised) end

---Adds an object of any type but `target`, and gives its id.
---@param desc NewObject
---@return integer
function sortie.create(desc) end

---Changes its `at`, `size`, `carrier` or properties. An `hp` mends it too, and `""` takes a property away. False if it has gone.
---@param object Handle
---@param changes table
---@return boolean
function sortie.change(object, changes) end

---Takes it off the map, with no event. False if it had gone.
---@param object Handle
---@return boolean
function sortie.destroy(object) end

---The object of that id, or the first of that name; or nil.
---@param object Handle
---@return Object?
function sortie.object(object) end

---All the map's objects, or those of one type, which may be of your own making.
---@param type? string
---@return Object[]
function sortie.objects(type) end

---Opens the doors of that name, even if they are locked.
---@param object Handle
function sortie.open(object) end

---Shuts them. False if someone is in the way, or one has been blown.
---@param object Handle
---@return boolean
function sortie.shut(object) end

---Locks the doors, chests, portals or other objects of that name. An open door stays open until it is shut.
---@param object Handle
function sortie.lock(object) end

---Undoes that. What the object itself requires still counts.
---@param object Handle
function sortie.unlock(object) end

---Makes the tile at that point, or all those under that object, `floor`, `wall` or `low`. Whoever is in the way is moved aside.
---@param where Place
---@param tile string
function sortie.set_tile(where, tile) end

---Shows a layer of the map's picture or, with false, hides it. The ground stays as it is.
---@param name string
---@param shown? boolean
function sortie.show_layer(name, shown) end

---Pays, charges and saves, all in one piece or not at all. If it is accepted, `done` hears later whether it reached the disk. If not, it gives false and why: `already`, `no_item`, `full`, `guest`, `nobody` or `busy`.
---@param deal Deal
---@param done? fun(saved:boolean)
---@return boolean,string?
function sortie.deal(deal, done) end

---A deal that only gives.
---@param to integer|integer[]
---@param goods Goods
---@return boolean,string?
function sortie.give(to, goods) end

---A deal that only takes, if all of it is there.
---@param from integer|integer[]
---@param goods Goods
---@return boolean,string?
function sortie.take(from, goods) end

---A deal that only sets a flag.
---@param flag string
---@return boolean,string?
function sortie.set(flag) end

---A deal that only clears a flag or, with a `*` at the end, all that start so.
---@param flag string
---@return boolean,string?
function sortie.clear(flag) end

---A deal that only saves a value, for a player or for the world. Zero forgets it.
---@param name string
---@param value Data
---@param squad? integer
---@return boolean,string?
function sortie.save(name, value, squad) end

---A deal that only adds to one.
---@param name string
---@param amount integer
---@param squad? integer
---@return boolean,string?
function sortie.add(name, amount, squad) end

---A saved value, or zero. This and the next two count deals that are still on their way to the disk.
---@param name string
---@param squad? integer
---@return Data
function sortie.saved(name, squad) end

---Whether a flag is set.
---@param name string
---@return boolean
function sortie.flag(name) end

---How many of an item a player has.
---@param squad integer
---@param item string
---@return integer
function sortie.items(squad, item) end

---Whether a condition holds by what is on the disk, as it would for a door. With no squad, goods count if any one player on the map has them.
---@param condition string
---@param squad? integer
---@return boolean
function sortie.holds(condition, squad) end

---Rolls one of the world's loot tables. Nobody is given anything.
---@param table string
---@return table<string,integer>
function sortie.roll(table) end

---Starts one of the world's dialogues with a player.
---@param squad integer
---@param dialogue string
function sortie.talk(squad, dialogue) end

---Shows a player a dialogue of one page. It closes when they walk away, or once an answer has been carried out, unless that shows another.
---@param squad integer
---@param menu Menu
function sortie.menu(squad, menu) end

---A menu that stays open after each answer, and has pages if it has more than seven. It adds the answers `More` and `Leave`, which you can translate.
---@param squad integer
---@param shop Menu
function sortie.shop(squad, shop) end

---Tells everyone on the map, or one squad, or one team and its allies.
---@param text Text
---@param to? Audience
function sortie.announce(text, to) end

---Shows this in place of the world's own objective, on this map. With no text, that one is shown again. One with an `id` is shown beside those, until it is given again with no text.
---@param objective? Objective
function sortie.objective(objective) end

---Shows a table of up to 12 rows, each `{label, value}`. An empty one hides it.
---@param rows Text[][]
function sortie.scores(rows) end

---Ends the game with a winner, by default team 0. Players see the text and the scores. The map runs on.
---@param team? Team
---@param text? Text
function sortie.win(team, text) end

---Ends it with none.
---@param text? Text
function sortie.lose(text) end

---Starts a new round: hostiles, objects, doors and ground are as they began, spawned squads go unless they `return`, and the rest are revived. Your variables and timers carry on, and so do flags: hostiles whose `sets` is set stay away.
function sortie.restart() end

---Shows a player a [panel](panels.md), in place of any other. A function is called again after each press and whenever their goods change, and closes the panel by giving nil.
---@param squad integer
---@param build Panel|fun(squad:integer):Panel?
function sortie.panel(squad, build) end

---Has that player's panel, or everyone's, built again in the next tick.
---@param squad? integer
function sortie.refresh(squad) end

---Closes a player's panel, if they have one.
---@param squad integer
function sortie.close(squad) end

---Shows everyone on the map a lobby, until all are ready or the host starts the game.
---@param lobby Lobby
function sortie.lobby(lobby) end

---The player on this map who has been on the server longest.
---@return integer?
function sortie.host() end

---Sends a player away from the server. They can join again.
---@param squad integer
function sortie.kick(squad) end

---Moves a player to another team, and to its spawn, with the same soldiers and wounds.
---@param squad integer
---@param team Team
function sortie.set_team(squad, team) end

---Shows a clock at the top of the window, which then runs by itself. With only an id, this and the next two take theirs away.
---@param id string
---@param gauge? Clock
function sortie.clock(id, gauge) end

---Shows a number there, such as a score or a round.
---@param id string
---@param gauge? Meter
function sortie.counter(id, gauge) end

---Shows a bar there.
---@param id string
---@param gauge? Meter
function sortie.meter(id, gauge) end

---Sets a player's score in the list of players. It lasts until they leave.
---@param squad integer
---@param points integer
function sortie.points(squad, points) end

---Shows an `explosion`, `smoke`, `sparks` or a `ring` there, or a `flash` or a `shake` of the whole window. It harms and hides nothing, and is seen through the fog.
---@param effect string
---@param at? Place
---@param to? Audience
function sortie.effect(effect, at, to) end

---Has players look there, for 3 s or up to 30. It shows no more than their team can see.
---@param at Place
---@param seconds? number
---@param to? Audience
function sortie.camera(at, seconds, to) end

---Plays one of [the world's sounds](art.md), or `alarm`, `blast`, `call`, `go`, `loot`, `progress`, `victory` or `defeat`. With no place, it is heard everywhere.
---@param name string
---@param at? Place
---@param to? Audience
function sortie.sound(name, at, to) end

---Plays one of the world's loops on this map, over and over. With no name, it fades out.
---@param name? string
function sortie.music(name) end

---Likewise a second loop, such as rain.
---@param name? string
function sortie.ambience(name) end

---The pieces of the text between separators, which are plain text.
---@param text string
---@param separator string
---@return string[]
function string.split(text, separator) end
