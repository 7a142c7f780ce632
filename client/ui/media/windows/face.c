#include "client/ui/media/face.h"

#include "common/os/disk.h"

TTF_Font *face_open(int pixels, bool is_bold) {
    const char *name =
        is_bold ? "../share/fonts/DejaVuSans-Bold.ttf" : "../share/fonts/DejaVuSans.ttf";
    Path path;
    return path_beside_program(&path, name, &(Error){0}) ? TTF_OpenFont(path.text, pixels) : NULL;
}
