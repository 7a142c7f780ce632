// What each side knows of objects. It knows its own as they are, and the rest as it last saw them.
#pragma once

#include "server/sim/types.h"

// After an object's view has changed from `before`. Those who see it learn of that at once.
void sightings_note(Sim *sim, int object, const ObjectView *before);
// Those who have it wrong look again, at where it is and at where they think it is.
void sightings_look(Sim *sim, int object);
void sightings_tell(Sim *sim, int object, Sides sides);    // without their seeing it
bool sightings_is_believed_in(const Sim *sim, int object); // by any side

// What must be seen of one at that place. If it is set in a wall, any face of its cell will do.
Box sightings_outline(const Sim *sim, Vec2 at);
Vec2 sightings_face(const Sim *sim, Vec2 at, Vec2 towards); // from which it looks, fires and shines
// The sides that are not to hear of what it does just now.
Sides sightings_hidden_from(const Sim *sim, int object);

// `side` may be ALL_SEEING. Nobody is shown one that only stands for hostiles or an objective.
ObjectView sim_object_view(const Sim *sim, int object, int side);
// Whether the side knows more of it than the map that it was sent says.
bool sim_object_is_news(const Sim *sim, int object, int side);
