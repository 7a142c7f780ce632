// An Input to and from the flat fields of a recording's `input` message, whose layout is released.
#pragma once

#include "protocol/codec/message.h"

// The result of either borrows its text from the argument.
Message input_to_message(const Input *input);
Input input_from_message(const Message *message);
