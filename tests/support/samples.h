// One message of every type, with every field set. tests/golden/messages.txt holds their bytes.
#pragma once

#include "protocol/codec/message.h"

// False past the last.
bool sample_message(int index, Message *message);
