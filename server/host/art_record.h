// Keeping a world's art in its recording, so that it plays with no server.
#pragma once

#include "protocol/codec/recording.h"
#include "server/host/site.h"

// `kept` names the files that the recording has, so that a reload adds only what is new.
bool art_record_files(RecordingWriter *writer, const Gallery *gallery, Gallery *kept, Error *error);

// Which lists go with a map that has just been loaded.
void art_record_site(RecordingWriter *writer, const Site *site);
