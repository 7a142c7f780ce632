// The inside of a Host, seen only by the modules of server/host whose work crosses its systems.
#pragma once

#include "server/host/core.h"
#include "server/host/desc.h"
#include "server/host/feed/acks.h"
#include "server/host/feed/feed.h"
#include "server/host/load.h"
#include "server/host/pause.h"
#include "server/host/players/admission.h"
#include "server/host/players/bans.h"
#include "server/host/players/intake.h"
#include "server/host/players/loyalty.h"
#include "server/host/players/player_list.h"
#include "server/host/save/heirs.h"
#include "server/host/save/roster.h"
#include "server/host/save/saving.h"

struct Host {
    HostCore core;
    Admission admission;
    Bans bans;
    Roster roster;
    Loyalty loyalty;
    Intake intake;
    PlayerList player_list;
    Feeds feeds;
    Acks acks;
    Saving saving;
    Heirs heirs;
    Load load;
    Pause pause;
    struct Cluster *cluster; // NULL unless the save is shared
    bool has_threads;
};
