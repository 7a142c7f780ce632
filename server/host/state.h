// The inside of a Host, seen only by the modules of server/host whose work crosses its systems.
#pragma once

#include "server/host/acks.h"
#include "server/host/admission.h"
#include "server/host/bans.h"
#include "server/host/company.h"
#include "server/host/core.h"
#include "server/host/desc.h"
#include "server/host/feed.h"
#include "server/host/intake.h"
#include "server/host/load.h"
#include "server/host/loyalty.h"
#include "server/host/pause.h"
#include "server/host/roster.h"
#include "server/host/saving.h"

struct Host {
    HostCore core;
    Admission admission;
    Bans bans;
    Roster roster;
    Loyalty loyalty;
    Intake intake;
    Company company;
    Feeds feeds;
    Acks acks;
    Saving saving;
    Load load;
    Pause pause;
    struct Cluster *cluster; // NULL unless the save is shared
    bool has_threads;
};
