#include "client/ui/media/face.h"

TTF_Font *face_open(int pixels, bool is_bold) {
    return TTF_OpenFont(is_bold ? "/fonts/bold" : "/fonts/regular", pixels);
}
