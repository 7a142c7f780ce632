#include "client/ui/media/face.h"

#include <fontconfig/fontconfig.h>

TTF_Font *face_open(int pixels, bool is_bold) {
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *wanted = FcNameParse((const FcChar8 *)"DejaVu Sans,sans-serif");
    FcPatternAddInteger(wanted, FC_WEIGHT, is_bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *found = FcFontMatch(config, wanted, &result);
    FcChar8 *path = NULL;
    TTF_Font *face = NULL;
    if (found) {
        face = FcPatternGetString(found, FC_FILE, 0, &path) == FcResultMatch
                   ? TTF_OpenFont((const char *)path, pixels)
                   : NULL;
        FcPatternDestroy(found);
    }
    FcPatternDestroy(wanted);
    FcConfigDestroy(config);
    return face;
}
